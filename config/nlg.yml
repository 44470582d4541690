# The travel bot's wording. Paths are relative to this file.
domain: ../rasa_project/domain.yml
corpus: [../models/travel.txt]

tasks:
  travel_form:
    slots:
      origin:
        kind: place
        statement: You are leaving {origin}.
        question: [Where are you leaving from?, Which city are you leaving from?]
      destination:
        kind: place
        statement: You are going to {destination}.
        question: [Where are you going?, Which city are you going to?]
      date:
        kind: date
        statement: You are leaving on {date}.
        question: [What day are you leaving?, What day do you want to leave?]
      departure_time:
        kind: time
        statement: You are leaving at {departure_time}.
        question: [What time are you leaving?, What time do you want to leave?]
        help: What is the earliest you could leave? A time such as 9am or 14:30 will do.
      arrival_time:
        kind: time
        statement: You want to arrive by {arrival_time}.
        question: [What time do you want to arrive?, What time do you need to arrive?]
        help: What is the latest you could arrive? A time such as 1pm or 18:30 will do.
      seat_class:
        kind: text
        statement: You are traveling in {seat_class}.
        question: [Which class do you want?, Which class do you want to travel in?]

  # One train of the search result. The action sends these values as arguments.
  offer:
    slots:
      train:
        kind: name
        statement: Train {train} fits your plans.
      from_station:
        kind: place
        statement: Train {train} leaves {from_station}.
        wording:
          - "{from_station.name} in {from_station.city}"
          - "{from_station.city}'s {from_station.name}"
          - "{from_station.name}"
      leaves:
        kind: time
        statement: Train {train} leaves at {leaves}.
      to_station:
        kind: place
        statement: Train {train} arrives at {to_station}.
        wording:
          - "{to_station.name} in {to_station.city}"
          - "{to_station.city}'s {to_station.name}"
          - "{to_station.name}"
      arrives:
        kind: time
        statement: Train {train} arrives at {arrives}.
      fare:
        kind: money
        statement: Train {train} costs {fare}.

# Joins "You are going to Pusan." and "What time do you want to arrive?" with "arrive in Pusan".
covering_verbs:
  - verb: arrive
    covers: {"go to {place}": in}

responses:
  utter_confirm_trip: {task: travel_form, intention: confirm}
  utter_offer_train: {task: offer, intention: inform}

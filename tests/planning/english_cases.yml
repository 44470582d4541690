# Model-written cases. `gives` is one right result: the generator must be able to produce it, or
# something as good. `never` lists results that no tree or seed may produce.

joins:
  # JO1, conjunction
  - {from: ["You travel on {date}.", "Your bike goes in coach {coach}."], gives: "You travel on {date} and your bike goes in coach {coach}."}
  - {from: ["Your bike goes in coach {coach}.", "When do you travel?"], gives: "Your bike goes in coach {coach}. When do you travel?",
     never: ["Your bike goes in coach {coach} and when do you travel?"]}
  - {from: ["When do you travel?", "Who is joining you?"], gives: "When do you travel, and who is joining you?"}
  # JO2, shared subject
  - {from: ["You leave at {time}.", "You need {count} seats."], gives: "You leave at {time} and need {count} seats."}
  - {from: ["You are leaving at {time}.", "You are bringing {luggage}."], gives: "You are leaving at {time} and bringing {luggage}."}
  - {from: ["What time do you leave?", "What time do you arrive?"], gives: "What time do you leave and arrive?"}
  - {from: ["Where do you leave from?", "Where are you going?"], never: ["Where do you leave from and are going?"]}
  - {from: ["You leave at {time}.", "Which class do you want?"], never: ["You leave at {time} and want which class?", "Which class do you leave at {time} and want?"]}
  # JO3, shared subject and verb
  - {from: ["You leave at {time}.", "You leave {origin}."], gives: "You leave {origin} at {time}.", never: ["You leave at {time} {origin}."]}
  - {from: ["You leave {origin}.", "What day do you leave?"], gives: "What day do you leave {origin}?"}
  - {from: ["You leave at {time}.", "Where do you leave from?"], gives: "Where do you leave from at {time}?"}
  - {from: ["The parcel arrives on {date}.", "What time does the parcel arrive?"], gives: "What time does the parcel arrive on {date}?"}
  - {from: ["What day do you leave?", "What time do you leave?"], gives: "What day and what time do you leave?"}
  - {from: ["You want {count} tickets.", "You want {seat_class}."], gives: "You want {count} tickets and {seat_class}.", never: ["You want {count} tickets {seat_class}."]}
  - {from: ["You want {count} tickets.", "You want tickets for {show}."], gives: "You want {count} tickets for {show}."}
  - {from: ["You would like to pick up the keys on {date}.", "What time would you like to pick up the keys?"], gives: "What time would you like to pick up the keys on {date}?"}
  - {from: ["You are checking in on {arrival}.", "You are checking out on {departure}."], gives: "You are checking in on {arrival} and checking out on {departure}.",
     never: ["You are checking in on {arrival} out on {departure}.", "You are checking in on {arrival} on {departure}."]}
  - {from: ["You don't want {topping}.", "You want {crust}."], never: ["You don't want {topping} and {crust}."]}
  # JO4, merged subjects; never between a statement and a question
  - {from: ["You board at {station}.", "I board at {station}."], gives: "We board at {station}."}
  - {from: ["The adult ticket is valid on {date}.", "The child ticket is valid on {date}."], gives: "The adult ticket and the child ticket are valid on {date}."}
  - {from: ["When does he board?", "When does she board?"], gives: "When do they board?"}
  # JO5, a covering verb (leave + go -> travel from ... to ...)
  - {from: ["You leave {origin}.", "You are going to {destination}."], gives: "You are traveling from {origin} to {destination}.",
     never: ["You are traveling from {destination} to {origin}."]}
  - {from: ["You leave {origin}.", "Where are you going?"], gives: "Where are you traveling to from {origin}?"}
  - {from: ["Where do you leave from?", "Where are you going?"], gives: "Where are you traveling from and to?"}
  - {from: ["You leave {origin}.", "You are going to {destination}.", "What time do you leave?"], gives: "What time do you leave {origin} for {destination}?"}
  # Beyond the paper: full stop, acknowledgement, pronoun, modifier
  - {from: ["You are going to {destination}.", "Please tell me the day."], gives: "To {destination}, got it. Please tell me the day."}
  - {from: ["The train leaves at {time}.", "The train costs {fare}.", "The train has {changes} changes."], gives: "The train leaves at {time} and costs {fare}. It has {changes} changes."}
  - {from: ["You want a {size} coffee.", "You want a {roast} coffee."], gives: "You want a {size} {roast} coffee."}
  - {from: ["Noted: {code}!", "Anything else? Just say the word."], gives: "Noted: {code}! Anything else? Just say the word."}

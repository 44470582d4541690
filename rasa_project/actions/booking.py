"""Validates the form, lists the trains that fit, and books one."""

from datetime import date
from typing import Any

from rasa_sdk import Action, Tracker
from rasa_sdk.events import ActiveLoop, SlotSet
from rasa_sdk.executor import CollectingDispatcher
from trips.answers import SLOTS, TIMES, judge
from trips.times import read_time, write_time
from trips.timetable import Ride, rides, station_of

Events = list[dict[str, Any]]

MOST_OFFERS = 3
_FAILED_ANSWERS = ("inform", "pick", "nlu_fallback")


class ValidateTravelForm(Action):
    def name(self) -> str:
        return "validate_travel_form"

    def run(self, dispatcher: CollectingDispatcher, tracker: Tracker, domain: Any) -> Events:
        message, asked = tracker.latest_message, tracker.get_slot("requested_slot")
        verdict = judge(tracker.slots, message.get("text") or "", message["entities"], date.today())
        changed = {s: value for s, value in verdict.slots.items() if value != tracker.get_slot(s)}
        understood = changed or verdict.remarks or tracker.slots_to_validate()
        if asked and not understood and message["intent"]["name"] in _FAILED_ANSWERS:
            verdict.refuse(asked)
        for response in verdict.remarks:
            dispatcher.utter_message(response=response, **verdict.arguments)
        changed |= dict.fromkeys(verdict.refused)
        # With no slot event Rasa would take the message for a digression, and drop the remarks.
        if verdict.remarks or tracker.get_slot("offered"):
            changed["offered"] = None
        return [SlotSet(slot, value) for slot, value in changed.items()]


class SearchTrains(Action):
    def name(self) -> str:
        return "action_search_trains"

    def run(self, dispatcher: CollectingDispatcher, tracker: Tracker, domain: Any) -> Events:
        trip = tracker.slots
        if trip["offered"]:
            return _book(
                dispatcher, trip, trip["offered"][0] if len(trip["offered"]) == 1 else None
            )
        if not all(trip[slot] for slot in SLOTS):
            dispatcher.utter_message(
                response="utter_default" if tracker.active_loop else "utter_how_to_start"
            )
            return []
        earliest, latest = (read_time(trip[slot]) for slot in TIMES)
        running = rides(trip["origin"], trip["destination"])
        fitting = [ride for ride in running if earliest <= ride.leaves and ride.arrives <= latest]
        if not running:
            dispatcher.utter_message(response="utter_no_route")
        elif not fitting:
            nearest = min(running, key=lambda ride: abs(ride.leaves - earliest))
            dispatcher.utter_message(response="utter_no_trains", **_described(nearest, trip))
        else:
            for ride in fitting[:MOST_OFFERS]:
                dispatcher.utter_message(response="utter_offer_train", **_described(ride, trip))
            offered = [ride.train for ride in fitting[:MOST_OFFERS]]
            _ask_which(dispatcher, offered)
            return [SlotSet("offered", offered)]
        return []


class BookTrain(Action):
    def name(self) -> str:
        return "action_book_train"

    def run(self, dispatcher: CollectingDispatcher, tracker: Tracker, domain: Any) -> Events:
        offered = tracker.get_slot("offered")
        if not offered:
            dispatcher.utter_message(response="utter_default")
            return []
        # A train goes by its number or by its place in the list, where 0 is the last.
        choices = {str(place): train for place, train in enumerate([offered[-1], *offered])}
        choices |= {train: train for train in offered}
        number = str(next(tracker.get_latest_entity_values("number"), ""))
        return _book(dispatcher, tracker.slots, choices.get(number))


class CancelTrip(Action):
    def name(self) -> str:
        return "action_cancel_trip"

    def run(self, dispatcher: CollectingDispatcher, tracker: Tracker, domain: Any) -> Events:
        dispatcher.utter_message(response="utter_cancelled")
        return [ActiveLoop(None), SlotSet("requested_slot", None), *_cleared()]


def _cleared() -> Events:
    return [SlotSet(slot, None) for slot in (*SLOTS, "offered")]


def _described(ride: Ride, trip: dict[str, Any]) -> dict[str, Any]:
    return {
        "train": ride.train,
        "from_station": station_of(trip["origin"]),
        "to_station": station_of(trip["destination"]),
        "leaves": write_time(ride.leaves),
        "arrives": write_time(ride.arrives),
        "fare": ride.fare(trip["seat_class"]),
    }


def _ask_which(dispatcher: CollectingDispatcher, trains: list[str]) -> None:
    dispatcher.utter_message(
        response="utter_choose_train" if len(trains) > 1 else "utter_book_this_train",
        buttons=[
            {"title": f"Train {train}", "payload": f'/pick{{"number": "{train}"}}'}
            for train in trains
        ],
    )


def _book(dispatcher: CollectingDispatcher, trip: dict[str, Any], train: str | None) -> Events:
    if train is None:
        _ask_which(dispatcher, trip["offered"])
        return []
    ride = next(each for each in rides(trip["origin"], trip["destination"]) if each.train == train)
    dispatcher.utter_message(response="utter_booked", **_described(ride, trip))
    return _cleared()

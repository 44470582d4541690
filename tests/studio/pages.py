"""The bot that the studio's tests work on, and steps that several of them take."""

from playwright.sync_api import expect

PAGES = ("write", "why", "play", "rate", "evolve", "compare", "fix")
CONFIG = """\
# The hotel's wording.
domain: domain.yml

tasks:
  hotel_form:
    slots:
      city:
        question: Where are you going?   # Keep it short.
        statement: You are going to {city}.
      room:
        # Single or double.
        question: [Which room do you want?]
        statement: You want a {room} room.
      nights:
        question: How many nights are you staying?
        statement: You are staying for {nights} nights.
      pin:
        question: What is your PIN?

responses:
  utter_confirm: {task: hotel_form, intention: confirm}
"""


def visit(page, server, address):
    page.goto("about:blank")
    page.goto(f"{server.url}/studio#/{address}")
    expect(page.get_by_role("heading", level=1)).to_be_visible()


def press(within, name):
    within.get_by_role("button", name=name, exact=True).first.click()


def region(page, name):
    return page.get_by_role("region", name=name, exact=True)


def save(page):
    press(page, "Review and save")
    press(page, "Save and serve")
    expect(page.get_by_text("All saved")).to_be_visible()


def room_questions(server, draws=80):
    """What `/nlg` says to a customer who has just given a city."""
    events = [{"event": "user"}, {"event": "slot", "name": "city", "value": "Lisbon"}]
    tracker = {"sender_id": "guest", "slots": {"city": "Lisbon"}, "events": events}
    body = {"response": "utter_ask_room", "tracker": tracker}
    return [server.reply(body)["text"] for _ in range(draws)]

"""Talk to the travel bot in a terminal."""

import signal
import sys
from contextlib import suppress
from uuid import uuid4

from scripts.travel_bot import BotError, TravelBot, running_bot


def converse(bot: TravelBot) -> None:
    print(f"The studio is at {bot.nlg_url}/studio")
    print('Try "I am traveling from Seoul to Pusan". Ctrl-D ends the chat.\n')
    sender = uuid4().hex
    payloads: dict[str, str] = {}
    while True:
        text = input("you> ").strip()
        if not sys.stdin.isatty():
            print(text)
        if not text:
            continue
        messages = bot.say(sender, payloads.get(text.lower(), text))
        payloads = {}
        for message in messages:
            buttons = message.get("buttons", [])
            payloads |= {button["title"].lower(): button["payload"] for button in buttons}
            print(
                " ".join(["bot>", message.get("text", ""), *(f"[{b['title']}]" for b in buttons)])
            )


def main() -> None:
    for number in (signal.SIGTERM, signal.SIGHUP):
        signal.signal(number, signal.default_int_handler)
    try:
        with suppress(EOFError, KeyboardInterrupt), running_bot(report=print) as bot:
            converse(bot)
    except BotError as error:
        sys.exit(str(error))
    print()


if __name__ == "__main__":
    main()

"""Seeded random bots, written out as YAML in the styles that people use."""

import json

SLOTS = ["city", "count", "flag", "first-name", "a.b", "größe"]
VALUES = [None, "Seoul", "seoul", "STRASSE", "straße", "", "{city}", "50%", "true", "1"]
VALUES += [0, 1, 1.0, 2.5, True, False, [], ["a", 1], {"k": None}]
CHANNELS = ["rest", "slack", "Slack"]
WORDS = ["Hello", " ", " ", ", ", "100%", "%s", "\n", "\\", "'", "#", ": ", "\\u2022", "é😀"]
HOLES = ["{" + name + "}" for name in [*SLOTS, "train", "unknown"]]
ODDITIES = ["{{", "}}", "{{city}}", "{{{city}}}", "{", "}", "{ city }", "{city!r}", "{count:>4}"]
ODDITIES += ['/i{"a": "b"}', '/i{{"a": "{city}"}}', '/i{{"a": 1}}', "{0}", "{city[0]}", "10["]
BARE = ["No", "on", "yes", "12:30", "012", "0x1F", "0o17", "1_000", "1e3", "-.5", "+7", "~", "TRUE"]
BARE += ["null", "1.", "1.2.3", "tRUE", "a#b", "http://x/y?z=1", "${NLG_TEST_HOST}/a", "US${count}"]
BARE += [r"'\u2022 ${NLG_TEST_HOST}'", r'"\u00e9 \\u00e9"', "!!str 12"]
ESCAPED_EMOJI = r'"\ud83d\ude00"'  # Rasa loads it from an all-ASCII file only.


def text(random, plain_ascii):
    pieces = WORDS + HOLES + (ODDITIES if random.random() < 0.4 else [])
    pieces = [piece for piece in pieces if piece.isascii() or not plain_ascii]
    # `{}` is left out: Rasa prints all the slots for it, and a test of its own covers that.
    chosen = "".join(random.choices(pieces, k=random.randint(1, 5))).replace("{}", "{ }")
    if "\n" not in chosen and random.random() < 0.5:
        return "'" + chosen.replace("'", "''") + "'"
    return json.dumps(chosen, ensure_ascii=False)


def variation(random, plain_ascii):
    def some_text():
        return text(random, plain_ascii)

    def condition():
        name, value = random.choice(SLOTS[:3]), json.dumps(random.choice(VALUES))
        return f"{{type: slot, name: {name}, value: {value}}}"

    bare = random.choice([*BARE, ESCAPED_EMOJI] if plain_ascii else BARE)
    optional = [
        f"channel: {random.choice(CHANNELS)}",
        f"condition: [{', '.join(condition() for _ in range(random.choice([0, 1, 1, 1, 2])))}]",
        f"buttons: [{{title: {some_text()}, payload: {some_text()}}}]",
        f"quick_replies: [{{title: {some_text()}, payload: /a}}]",
        f"image: {some_text()}",
        f"attachment: {{payload: {{src: {some_text()}}}}}",
        f"elements: [{{title: {some_text()}}}]",
        f"custom:\n      a: [1, [{some_text()}], {{c: null}}]\n      b: {bare}",
        f"metadata: {{note: {some_text()}}}",
        f"id: v{random.randrange(10**9)}",
        "<<: *shared",
    ]
    parts = [f"text: {some_text()}", *(part for part in optional if random.random() < 0.3)]
    return "  - " + "\n    ".join(parts)


def responses_file(random, names):
    plain_ascii = random.random() < 0.5
    lines = ['version: "3.1"', "responses:", "  utter_shared:"]
    lines += ["  - &shared {text: Shared, button_type: vertical}"]
    for name in names:
        lines += [f"  {name}:"]
        lines += [variation(random, plain_ascii) for _ in range(random.randint(1, 5))]
    return "\n".join(lines) + "\n"


def write_bot(random, folder):
    """Write a domain, perhaps split, with responses in `data/` too. Returns it with requests."""
    names = [f"utter_{letter}" for letter in "abcdef"] + ["utter_faq/hours"]
    files = random.choice([["domain.yml"], ["domain/main.yml", "domain/more/extra.yaml"]])
    for file in files + random.choice([[], ["data/a.yml"], ["data/a.yml", "data/b/c.yml"]]):
        (folder / file).parent.mkdir(parents=True, exist_ok=True)
        (folder / file).write_text(responses_file(random, random.sample(names, 4)))
    cases = [
        {
            "response": random.choice(names),
            "channel": random.choice(CHANNELS),
            "slots": {slot: random.choice(VALUES) for slot in SLOTS},
            "arguments": random.choice([{}, {"train": "KTX"}, {"city": "Pusan", "text": None}]),
        }
        for _ in range(60)
    ]
    domain = folder / files[0].split("/")[0]
    return {"domain": str(domain), "data": str(folder / "data"), "cases": cases}

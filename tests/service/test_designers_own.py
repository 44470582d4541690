"""What a config can add to its two sentences a slot."""

import pytest

from nlg_server.config.errors import ConfigError
from nlg_server.realization.model_files import train_model
from tests.conversations import Conversation, responder_for

SLOTS = """
tasks:
  t:
    slots:
      size: {statement: "You want a {size} cake.", question: "What size do you want?"}
      day: {statement: "You want it on {day}.", question: "What day do you want it?"}
"""
CONFIRM = "responses: {utter_confirm: {task: t, intention: confirm}}\n"


def chat_with(tmp_path, config):
    return Conversation(responder_for(tmp_path, config), "t")


def test_a_pattern_competes_only_where_its_slots_are_known(tmp_path):
    patterns = """
    patterns:
      - {ask: day, text: "<NICE>, a {size} one. When for?", weight: 100}
grammar:
  NICE: [Lovely, Perfect]
"""
    chat = chat_with(tmp_path, SLOTS + patterns[1:])
    assert not any("When for?" in text for text in chat.texts("utter_ask_day"))
    assert chat.user(size="extra large").texts("utter_ask_day") == {
        f"{word}, an extra large one. When for?" for word in ("Lovely", "Perfect")
    }


def test_a_rule_replaces_the_built_in_one(tmp_path):
    chat = chat_with(tmp_path, SLOTS + CONFIRM + "grammar: {CONFIRM_QUESTION: 'Shall I bake it?'}")
    assert all(
        t.endswith(". Shall I bake it?") for t in chat.user(size="big").texts("utter_confirm")
    )


def test_a_confirmation_ends_on_its_own_question_in_any_language(tmp_path):
    own = "responses: {utter_confirm: {task: t, intention: confirm, question: 'It is $5. Yes?'}}\n"
    for language in ("en", "de"):
        chat = chat_with(tmp_path, f"language: {language}\n{SLOTS}{own}").user(size="big")
        assert all(text.endswith(". It is $5. Yes?") for text in chat.texts("utter_confirm"))


PETS = """
tasks:
  t:
    slots:
      animal: {statement: "You are bringing a {animal}.", question: "Which animal?"}
      count: {statement: "You are bringing {count} pets.", question: "How many pets?"}
      photos: {statement: "We may take photos.", question: "May we take photos?"}
      day: {question: "Great! What day?"}
"""


def test_a_thing_is_not_listed_beside_a_count_that_may_include_it(tmp_path):
    chat = chat_with(tmp_path, PETS + CONFIRM).user(animal="dog", count=2)
    assert not any(" and " in text for text in chat.texts("utter_confirm"))


@pytest.mark.parametrize(("count", "said"), [(1, "1 puppy."), (2, "2 puppies.")])
@pytest.mark.parametrize("ending", ["s", "(s)"])
def test_a_counted_value_takes_its_plural(tmp_path, count, said, ending):
    chat = chat_with(tmp_path, PETS.replace("} pets.", f"}} {{animal}}{ending}.") + CONFIRM)
    assert all(said in t for t in chat.user(animal="puppy", count=count).texts("utter_confirm"))


def test_a_sentence_agrees_once_only(tmp_path):
    config = PETS.replace("You are bringing {count} pets.", "{count} adults work with you.")
    own = CONFIRM.replace("confirm}", "confirm, question: 'Yes?'}")
    chat = chat_with(tmp_path, config + own + "grammar: {CONFIRM_BEFORE: 'Well:'}").user(count=1)
    assert all("1 adult works with you" in text for text in chat.texts("utter_confirm"))


def test_nothing_is_not_said_under_a_not(tmp_path):
    chat = chat_with(tmp_path, PETS.replace("are bringing a", "can't bring") + CONFIRM)
    for text in chat.user(animal="nothing", count=2).texts("utter_confirm"):
        assert "2 pets" in text
        assert "can't" not in text


def test_a_correction_that_cannot_be_said_is_acknowledged(tmp_path):
    chat = chat_with(tmp_path, PETS).user(photos=True)
    chat.bot("utter_ask_animal")
    texts = chat.user(photos=False).texts("utter_ask_animal")
    assert all("I've updated that" in text or "I've changed that" in text for text in texts)


def test_a_questions_own_praise_goes_where_it_would_jar(tmp_path):
    chat = chat_with(tmp_path, PETS)
    assert chat.bot("utter_ask_day")["text"] == "Great! What day?"
    assert not any("Great" in text for text in chat.user("nlu_fallback").texts("utter_ask_day"))
    assert not any("Great" in text for text in chat.user(animal="cat").texts("utter_ask_day"))


def test_a_value_is_said_with_the_parts_that_it_has(tmp_path):
    config = """
tasks:
  t:
    slots:
      stop:
        statement: You board at {stop}.
        wording: ["{stop.name} in {stop.city}", "{stop.name}"]
responses: {utter_stop: {task: t, intention: inform}}
"""
    chat = chat_with(tmp_path, config)
    assert chat.texts("utter_stop", stop={"name": "Pier 4", "city": "Oslo"}) == {
        "You board at Pier 4 in Oslo."
    }
    assert chat.texts("utter_stop", stop={"name": "Pier 4", "city": None}) == {
        "You board at Pier 4."
    }
    assert chat.texts("utter_stop", stop="Pier 4") == {"You board at Pier 4."}
    assert chat.peek("utter_stop", stop={"city": "Oslo"}) == {}


def test_coverings_are_config_and_equal_values_are_said_once(tmp_path):
    config = """
tasks:
  t:
    slots:
      old: {kind: place, statement: "You are leaving {old}."}
      new: {kind: place, statement: "You are settling in {new}."}
      mother: {kind: date, statement: "Your mother arrives on {mother}."}
      father: {kind: date, statement: "Your father arrives on {father}."}
responses: {utter_plan: {task: t, intention: inform}}
covering_verbs:
  - {verb: move, covers: {"leave {place}": from, "settle in {place}": to}}
covering_subjects:
  - {subject: your parents, covers: [your mother, your father]}
"""
    chat = chat_with(tmp_path, config)
    assert "You're moving from Oslo to Rome." in chat.texts("utter_plan", old="Oslo", new="Rome")
    assert "Your parents arrive on May 3." in chat.texts(
        "utter_plan", mother="May 3", father="May 3"
    )
    for text in chat.texts("utter_plan", mother="May 3", father="May 4"):
        assert "mother arrives on May 3" in text
        assert "father arrives on May 4" in text


def test_a_sentence_that_says_another_slot_waits_for_it_and_does_not_repeat_it(tmp_path):
    config = SLOTS.replace(
        '"What day do you want it?"', '["When?", "When is the {size} cake for?"]'
    )
    chat = chat_with(tmp_path, config)
    assert chat.texts("utter_ask_day") == {"When?"}
    texts = chat.user(size="big").texts("utter_ask_day")
    assert any("When is the big cake for?" in text for text in texts)
    assert all(text.count("big") == 1 for text in texts)


GERMAN = """
tasks:
  t:
    slots:
      ziel: {kind: place, statement: "Sie fahren nach {ziel}.", question: "Wohin fahren Sie?"}
      wann: {kind: date, statement: "Sie fahren am {wann}.", question: "Wann <REISEN> Sie?"}
responses: {utter_confirm: {task: t, intention: confirm}}
grammar:
  REISEN: [fahren, reisen]
"""


@pytest.mark.parametrize("language", ["language: de\n", ""])
def test_in_another_language_sentences_stay_whole_and_no_english_is_added(tmp_path, language):
    chat = chat_with(tmp_path, language + GERMAN).user(ziel="Köln")
    assert chat.texts("utter_ask_wann") == {
        f"Sie fahren nach Köln. Wann {verb} Sie?" for verb in ("fahren", "reisen")
    }
    assert chat.peek("utter_confirm") == {}


def test_in_another_language_a_confirmation_ends_on_the_designers_question(tmp_path):
    chat = chat_with(tmp_path, f"language: de\n{GERMAN}  CONFIRM_QUESTION: Stimmt das?\n")
    (text,) = chat.user(ziel="Köln", wann="1990-03-05").texts("utter_confirm")
    assert text == "Sie fahren nach Köln. Sie fahren am 5. März 1990. Stimmt das?"


def test_a_corpus_steers_the_wording_and_so_does_a_model_of_ones_own(tmp_path):
    config = SLOTS.replace('"What size do you want?"', '"Which <SIZE> is it?"')
    config += "grammar: {SIZE: [girth, heft]}\n"

    def favourite(config):
        chat = chat_with(tmp_path, config)
        texts = [chat.peek("utter_ask_size")["text"] for _ in range(60)]
        return max(texts, key=texts.count), chat.responder.bot.planners["t"].phrasebook

    for word in ("girth", "heft"):
        (tmp_path / "corpus.txt").write_text(f"Which {word} is it?\n" * 20 + "A girth. A heft.")
        text, phrasebook = favourite(config + "corpus: corpus.txt")
        assert text == f"Which {word} is it?"
        train_model(phrasebook.model_source(), tmp_path / "own.arpa")
        assert favourite(config + "model: own.arpa")[0] == text


@pytest.mark.parametrize(
    ("old", "new", "error"),
    [
        ("{size} cake", "{sise} cake", 'nlg.yml:5: {sise} is no slot of task "t". Did you mean'),
        ("{size} cake", "{size} {size} cake", "nlg.yml:5: The sentence says {size} twice."),
        ("What size", "What {size}", 'nlg.yml:5: The question for "size" says {size}.'),
        ("What day", "<WHAT_DAI>", "nlg.yml:6: <WHAT_DAI> has no rule. Did you mean <WHAT_DAY>?"),
        (
            'statement: "You want it on {day}.", question: "What day',
            'question: "When?"}\n      x: {question: "On {day}, what',
            'nlg.yml:7: The sentence says {day}, but "day" has no statement.',
        ),
    ],
)
def test_a_faulty_sentence_gets_a_located_error(tmp_path, old, new, error):
    with pytest.raises(ConfigError) as caught:
        responder_for(tmp_path, SLOTS.replace(old, new))
    assert error in str(caught.value)

import pytest

from nlg_server.service.bot import load_bot
from nlg_server.service.reloading import LiveBot
from tests.servers import wait_until


def saying(text, name="utter_a"):
    return f"responses:\n  {name}:\n  - text: {text}\n"


def text_of(bot, name="utter_a"):
    return bot.domain.responses[name][0].text


def refreshed(live):
    served = []
    live.refresh(served.append)
    return served


@pytest.fixture
def live(tmp_path):
    (tmp_path / "domain.yml").write_text(saying("one"))
    (tmp_path / "corpus.txt").write_text("Where are you going?\n")
    (tmp_path / "nlg.yml").write_text("domain: domain.yml\ncorpus: corpus.txt\n")
    live = LiveBot(lambda: load_bot(tmp_path / "nlg.yml", ()))
    wait_until(lambda: not refreshed(live))
    return live


@pytest.mark.parametrize("file", ["domain.yml", "nlg.yml", "corpus.txt"])
def test_an_edit_to_any_file_is_served(live, tmp_path, file):
    with (tmp_path / file).open("a") as edited:
        edited.write("\n")
    assert refreshed(live) == [live.bot]


def test_a_new_data_folder_is_noticed(live, tmp_path):
    (tmp_path / "data/faq").mkdir(parents=True)
    (tmp_path / "data/faq/responses.yml").write_text(saying("two"))
    assert text_of(*refreshed(live)) == "two"


def test_a_swapped_link_is_noticed(live, tmp_path):
    (tmp_path / "other.txt").write_text(saying("two"))
    (tmp_path / "link").symlink_to("other.txt")
    (tmp_path / "link").replace(tmp_path / "domain.yml")
    assert text_of(*refreshed(live)) == "two"


@pytest.mark.parametrize("broken", ["", "responses:", saying("'open"), None])
def test_a_broken_edit_keeps_the_last_good_bot_and_says_why_once(live, tmp_path, caplog, broken):
    domain = tmp_path / "domain.yml"
    domain.unlink() if broken is None else domain.write_text(broken)
    assert refreshed(live) == refreshed(live) == []
    assert text_of(live.bot) == "one"
    assert caplog.text.count(str(domain)) == 1
    domain.write_text(saying("two"))
    assert text_of(*refreshed(live)) == "two"
    assert live.refusal is None


def test_a_refused_edit_is_cured_by_a_file_that_was_not_watched(live, tmp_path):
    (tmp_path / "nlg.yml").write_text("domain: new.yml")
    assert refreshed(live) == []
    (tmp_path / "new.yml").write_text(saying("two"))
    assert text_of(*wait_until(lambda: refreshed(live))) == "two"


def test_an_edit_saved_during_loading_is_not_missed(tmp_path):
    domain = tmp_path / "domain.yml"
    domain.write_text(saying("one"))

    def load_while_editing():
        bot = load_bot(None, [domain])
        domain.write_text(saying("two"))
        return bot

    assert text_of(*refreshed(LiveBot(load_while_editing))) == "two"

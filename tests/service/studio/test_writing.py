import codecs

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from nlg_server.config.errors import ConfigError
from nlg_server.evolution.guidance import Guidance
from nlg_server.service.bot import load_bot
from nlg_server.service.studio.config_file import read_config_file
from nlg_server.service.studio.drafts import Draft, Edit
from nlg_server.service.studio.errors import StaleFileError, StudioError
from nlg_server.service.studio.workbench import Workbench
from nlg_server.service.studio.writing import Attempt, Saving, save, try_out
from tests import hotel
from tests.studio.pages import CONFIG

CITY = ("tasks", "hotel_form", "slots", "city")
SHORTER = Edit((*CITY, "question"), "Where to?")


@pytest.fixture(scope="module")
def shared_bench(tmp_path_factory):
    path = hotel.save_bot(tmp_path_factory.mktemp("hotel"))
    bot, guidance = load_bot(path, ()), Guidance()
    return Workbench(path, lambda: bot, lambda: guidance)


@pytest.fixture
def bench(shared_bench):
    shared_bench.path.unlink()
    shared_bench.path.write_text(CONFIG)
    return shared_bench


def save_edits(bench, *edits):
    file = read_config_file(bench.path)
    return save(bench, Saving(Draft(file.text, edits), file.version))


pieces = st.sampled_from(["You go to ", "{city}", "{nope}", "<NOPE>", "{", ": ", " #", "\n", "?"])
sentences = st.lists(pieces, max_size=3).map("".join)
edits = st.builds(
    Edit,
    st.sampled_from(["question", "statement", "kind", "typo"]).map(lambda key: (*CITY, key)),
    st.none() | sentences | st.lists(sentences, max_size=2),
)


@settings(max_examples=50)
@given(st.lists(edits, min_size=1, max_size=2))
def test_a_save_leaves_a_config_that_loads_or_else_the_file_as_it_was(shared_bench, edits):
    path = shared_bench.path
    path.write_text(CONFIG)
    try:
        save_edits(shared_bench, *edits)
    except ConfigError:
        assert path.read_text() == CONFIG
    else:
        assert "room" in load_bot(path, ()).config.tasks["hotel_form"].slots
        assert "# Keep it short." in path.read_text()
        assert path.read_text().endswith(CONFIG[CONFIG.index("      room:") :])


def test_line_ends_the_mark_permissions_and_a_link_are_kept(bench):
    def as_on_windows(text):
        return codecs.BOM_UTF8 + text.replace("\n", "\r\n").encode()

    target = bench.path.with_name("real.yml")
    target.write_bytes(as_on_windows(CONFIG))
    target.chmod(0o640)
    bench.path.unlink()
    bench.path.symlink_to(target)
    save_edits(bench, SHORTER)
    assert target.read_bytes() == as_on_windows(CONFIG.replace("Where are you going?", "Where to?"))
    assert (bench.path.is_symlink(), target.stat().st_mode & 0o777) == (True, 0o640)


def test_a_changed_or_read_only_file_is_left_alone(bench):
    with pytest.raises(StaleFileError):
        save(bench, Saving(Draft(CONFIG, (SHORTER,)), "another version"))
    bench.path.chmod(0o444)
    with pytest.raises(StudioError, match="read-only"):
        save_edits(bench, SHORTER)
    assert bench.path.read_text() == CONFIG


@pytest.mark.parametrize("key", ["domain", "corpus", "model"])
def test_a_draft_cannot_name_other_files(bench, key):
    edit = Edit((key,), "nlg.yml")
    (notice,) = try_out(bench, Attempt(Draft(CONFIG, (edit,)))).notices
    assert (notice.path, "names files" in notice.message) == ((key,), True)
    with pytest.raises(ConfigError):
        save_edits(bench, edit)


@pytest.mark.parametrize("text", ["", "[", "- a", "tasks: 3", "a: b: c"])
@pytest.mark.parametrize("edits", [(), (SHORTER,)])
def test_a_text_that_is_no_config_gets_a_notice(bench, text, edits):
    tried = try_out(bench, Attempt(Draft(text, edits)))
    assert (tried.loads, tried.notices[0].severity) == (False, "error")

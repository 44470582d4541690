import kenlm
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from nlg_server.config.errors import ConfigError
from nlg_server.realization.kneser_ney import TrigramCounts, write_arpa
from nlg_server.realization.model_files import ensure_model, model_path
from nlg_server.realization.ngram import NgramModel
from tests.realization.grammars import source_of


def trained(lines, path):
    counts = TrigramCounts()
    for line in lines:
        counts.add(counts.trigrams(line.split()))
    with path.open("w") as file:
        write_arpa(counts, file)
    return kenlm.Model(str(path))


@pytest.mark.parametrize("name", ["tiny", "corpus"])
def test_scores_equal_those_of_lmplz(reference_data, tmp_path, name):
    folder = reference_data / "kenlm"
    ours = trained((folder / f"{name}.txt").read_text().splitlines(), tmp_path / "model.arpa")
    theirs = kenlm.Model(str(folder / f"{name}.arpa"))
    for line in (folder / "unseen.txt").read_text().splitlines():
        expected = [score for score, _, _ in theirs.full_scores(line)]
        assert [score for score, _, _ in ours.full_scores(line)] == pytest.approx(
            expected, abs=1e-3
        )


sentences = st.lists(st.sampled_from("abcd"), min_size=1, max_size=6).map(" ".join)


@settings(max_examples=60)
@given(st.lists(sentences, min_size=1, max_size=12), sentences)
def test_any_corpus_gives_probabilities_that_sum_to_one(tmp_path_factory, lines, context):
    model = trained(lines, tmp_path_factory.mktemp("model") / "model.arpa")
    vocabulary = {word for line in lines for word in line.split()} | {"<unk>", "</s>"}
    following = [list(model.full_scores(f"{context} {word}", eos=False))[-1] for word in vocabulary]
    assert sum(10**score for score, _, _ in following) == pytest.approx(1, abs=1e-4)


def test_a_model_is_built_only_when_missing_stale_or_corrupt(tmp_path):
    corpus = tmp_path / "corpus.txt"
    corpus.write_text("Hello there.\n")
    source = source_of(corpus=(corpus,))
    assert "hello" in ensure_model(source, tmp_path)
    built = model_path(source, tmp_path).stat().st_ino
    ensure_model(source, tmp_path)
    assert model_path(source, tmp_path).stat().st_ino == built
    corpus.write_text("Goodbye then.\n")
    assert "goodbye" in ensure_model(source, tmp_path)
    model_path(source, tmp_path).write_bytes(b"\\data\\\nngram 1=\xff")
    assert "goodbye" in ensure_model(source, tmp_path)


def test_a_folder_that_cannot_be_written_still_gives_a_model(tmp_path):
    (tmp_path / "file").touch()
    assert "hello" in ensure_model(source_of(["Hello."]), tmp_path / "file" / "folder")


def test_a_corpus_as_windows_saves_it_gives_the_same_model(tmp_path):
    def model_text(content):
        (tmp_path / "corpus.txt").write_bytes(content.encode())
        source = source_of(corpus=(tmp_path / "corpus.txt",), classes={"city": "place"})
        assert "{place}" in ensure_model(source, tmp_path)
        return model_path(source, tmp_path).read_text()

    clean = model_text("It's a café in {city}.\nBye <s>.\n")
    assert model_text("\ufeff# Note\r\nIt\u2019s a café in {city}. \r\n\r\nBye <s>.") == clean


@pytest.mark.parametrize(("content", "cause"), [(b"caf\xe9", "not UTF-8"), (b"x" * 10_001, ":1:")])
def test_a_bad_corpus_is_named(tmp_path, content, cause):
    (tmp_path / "corpus.txt").write_bytes(content)
    with pytest.raises(ConfigError, match=cause):
        ensure_model(source_of(corpus=(tmp_path / "corpus.txt",)), tmp_path)


def test_a_model_from_lmplz_loads_and_a_missing_one_is_named(reference_data, tmp_path):
    assert "leaving" in NgramModel(reference_data / "kenlm" / "corpus.arpa")
    with pytest.raises(ConfigError, match="absent"):
        NgramModel(tmp_path / "absent.arpa")

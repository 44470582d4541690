from tests import hotel
from tests.hotel import run


def test_the_server_finds_the_model_that_was_trained(tmp_path):
    config = hotel.save_bot(tmp_path)
    assert "3-grams" in run("train", "-c", config).output
    [model] = (tmp_path / ".nlg").glob("*.arpa")
    built = model.stat().st_mtime_ns
    assert run("preview", "-c", config, "--ask", "room").exit_code == 0
    assert [each.stat().st_mtime_ns for each in model.parent.glob("*.arpa")] == [built]


def test_a_file_of_ones_own_serves_the_same_sentences(tmp_path):
    config, output = hotel.save_bot(tmp_path), tmp_path / "models" / "own.arpa"
    before = run("preview", "-c", config).output
    assert run("train", "-c", config, "-o", output).exit_code == 0
    hotel.save(config, hotel.config() | {"model": "models/own.arpa"})
    assert run("preview", "-c", config).output == before
    assert "names its own model" in run("train", "-c", config).output
    assert "--force" in run("train", "-c", config, "-o", output).output


def test_the_corpus_is_never_overwritten(tmp_path):
    corpus = tmp_path / "corpus.txt"
    config = hotel.save_bot(tmp_path, hotel.config() | {"corpus": "corpus.txt"})
    assert "corpus.txt" in run("train", "-c", config).output
    corpus.write_text("Where to?\n")
    assert run("train", "-c", config, "-o", corpus, "--force").exit_code == 1
    assert corpus.read_text() == "Where to?\n"

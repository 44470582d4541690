import io
import json
import os
import tarfile

import pytest

from nlg_server.config.errors import ConfigError
from nlg_server.rasa.domain import load_domain


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)


def saying(**texts):
    return "responses:\n" + "".join(f"  {name}:\n  - text: {t}\n" for name, t in texts.items())


def said(*paths):
    return {name: variations[0].text for name, variations in load_domain(paths).responses.items()}


def write_archive(path, files):
    path.parent.mkdir(exist_ok=True)
    with tarfile.open(path, "w:gz") as archive:
        for name, text in files.items():
            member = tarfile.TarInfo(name)
            member.size = len(text.encode())
            archive.addfile(member, io.BytesIO(text.encode()))


def metadata(text):
    return {"metadata.json": json.dumps({"domain": {"responses": {"a": [{"text": text}]}}})}


def test_a_folder_is_read_at_any_depth_past_other_files(tmp_path):
    others = {
        "d/list.yml": "- responses: 1",
        "d/chart.yml": "{{ if }}: [\n  slots: ",
        "d/nlg.yml": "tasks: {}\nresponses: {a: {task: t}}",
        "d/.backup/old.yml": saying(c="old"),
        "d/notes.txt": saying(d="no"),
        "d/empty.yml": "",
    }
    write(tmp_path, {"d/z.yml": saying(a="top"), "d/b/c.yaml": saying(a="deep", b="B"), **others})
    (tmp_path / "d/b/loop").symlink_to(tmp_path / "d")
    assert said(tmp_path / "d") == {"a": "top", "b": "B"}


def test_the_first_domain_wins_and_data_wins_over_all(tmp_path):
    files = {"1.yml": saying(a="1", b="1"), "2.yml": saying(a="2", c="2")}
    write(tmp_path, {**files, "data/a.yml": saying(b="early"), "data/b.yml": saying(b="late")})
    assert said(tmp_path / "1.yml", tmp_path / "2.yml") == {"a": "1", "b": "late", "c": "2"}


def test_data_is_found_beside_a_domain_in_the_working_folder(tmp_path, monkeypatch):
    write(tmp_path, {"domain.yml": "intents: [a]", "data/r.yml": saying(a="A")})
    monkeypatch.chdir(tmp_path)
    assert said((tmp_path / "domain.yml").relative_to(tmp_path)) == {"a": "A"}


def test_trained_models_of_rasa_2_and_3(tmp_path):
    write_archive(tmp_path / "3.tar.gz", metadata("${HOME} 😀"))
    write_archive(tmp_path / "2.tar.gz", {"./core/domain.yml": saying(a="two")})
    assert said(tmp_path / "3.tar.gz") == {"a": "${HOME} 😀"}
    assert said(tmp_path / "2.tar.gz") == {"a": "two"}


def test_a_folder_of_models_gives_its_newest(tmp_path):
    write_archive(tmp_path / "models/a.tar.gz", metadata("new"))
    write_archive(tmp_path / "models/b.tar.gz", metadata("old"))
    os.utime(tmp_path / "models/b.tar.gz", (0, 0))
    assert said(tmp_path / "models") == {"a": "new"}


def test_environment_variables_are_expanded_outside_quotes_only(tmp_path, monkeypatch):
    monkeypatch.setenv("SHOP", "Acme")
    unused = "session_config: {x: '${NOT_SET}'}\nactions:\n- ${NOT_SET}\n"
    write(tmp_path, {"d.yml": unused + saying(a="At ${SHOP}", b="'${SHOP}'", c="US${fare}")})
    assert said(tmp_path / "d.yml") == {"a": "At Acme", "b": "${SHOP}", "c": "US${fare}"}


@pytest.mark.parametrize(("other", "bullet"), [("e", "•"), ("é", r"\u2022")])
def test_escapes_are_decoded_as_rasa_does(tmp_path, other, bullet):
    write(tmp_path, {"d.yml": saying(a=r"'\u2022'", b=r'"\ud83d\ude00"', c=r"C:\users", d=other)})
    assert said(tmp_path / "d.yml") == {"a": bullet, "b": "😀", "c": r"C:\users", "d": other}


@pytest.mark.parametrize(
    ("files", "path", "expected"),
    [
        ({}, "none.yml", "none.yml: The file cannot be read"),
        ({"d.yml": ""}, "d.yml", "no Rasa domain"),
        ({"d/a.txt": ""}, "d", "holds no domain"),
        ({"m.tar.gz": "text"}, "m.tar.gz", "trained Rasa model"),
        ({"d/a.yml": saying(a="A"), "d/b.yml": saying(b="'open")}, "d", "b.yml:3"),
        ({"d.yml": saying(a="${NOT_SET}")}, "d.yml", "d.yml:3: The environment variable"),
        ({"d.yml": saying(a="{name}")}, "d.yml", "put it in quotes"),
        ({"d.yml": "responses:\n  a:\n"}, "d.yml", "no variations"),
        ({"d.yml": "responses:\n  a:\n  - txet: Hi"}, "d.yml", "nothing to say"),
        ({"d.yml": "responses:\n- a: b"}, "d.yml", "by name"),
        ({"d.yml": "responses: {a: [{text: A, condition: [{name: b}]}]}"}, "d.yml", "incomplete"),
    ],
)
def test_what_cannot_be_served_is_refused_with_its_place(tmp_path, files, path, expected):
    write(tmp_path, files)
    with pytest.raises(ConfigError, match=expected):
        load_domain([tmp_path / path])

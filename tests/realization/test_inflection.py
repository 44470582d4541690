import lemminflect
import pytest

from nlg_server.realization.dictionary import inflections, lemmas
from nlg_server.realization.inflection import Form, conjugate, plural, singular, verb_lemma


@pytest.mark.parametrize(
    "word", ["a", "be", "leave", "leaves", "put", "travel", "went", "zoo", "qq"]
)
def test_the_word_lists_read_as_lemminflect_reads_them(word):
    assert lemmas(word) == lemminflect.getAllLemmas(word)
    assert all(
        lemminflect.getInflection(word, tag) == forms for tag, forms in inflections(word).items()
    )


def test_verbs():
    assert [conjugate("go", form) for form in Form] == ["go", "goes", "went", "going", "gone"]
    assert verb_lemma("leaving", Form.GERUND) == "leave"
    assert verb_lemma("leaving", Form.PAST) is None


def test_an_unknown_verb_is_regular():
    forms = [conjugate("zorbify", form) for form in Form]
    assert forms == ["zorbify", "zorbifies", "zorbified", "zorbifying", "zorbified"]


@pytest.mark.parametrize(
    ("one", "many"), [("person", "people"), ("child", "children"), ("bus", "buses")]
)
def test_nouns(one, many):
    assert (singular(many), plural(one)) == (one, many)

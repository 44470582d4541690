import pytest

from nlg_server.realization.articles import indefinite_article

AN = "aisle SUV 8 hour 11-inch 18,000 X-ray IRA MRI XL iPad Uber umbrella unidentified $80 ECONOMY"
A = "university one-way EUR USD European used hotel 110 180 NASA LARGE U-Haul utility sedan ?"


@pytest.mark.parametrize(("article", "texts"), [("an", AN), ("a", A)])
def test_the_article_goes_by_sound(article, texts):
    assert [text for text in texts.split() if indefinite_article(text) != article] == []

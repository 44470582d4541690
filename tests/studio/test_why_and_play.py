import pytest
from playwright.sync_api import expect

from nlg_server.planning.priors import WEIGHTS
from nlg_server.planning.trees import Operator
from tests.conftest import ROOT
from tests.learning import api
from tests.servers import wait_until
from tests.studio.pages import press, region, room_questions, visit


def test_why_draws_the_tree_with_its_scores_and_what_lost(page, server):
    visit(page, server, "why?slot=room")
    tree = page.get_by_role("group", name="Plan tree")
    expect(tree.locator(".leaf strong")).to_have_text(["City", "Room"])
    expect(region(page, "What counted")).to_contain_text("Says back what is new")
    expect(region(page, "Turned down")).to_contain_text("Scored too low")
    second = page.locator("label.option").nth(1)
    second.click()
    expect(page.locator(".headline")).to_have_text(second.locator(".grow").inner_text())


@pytest.mark.parametrize(("names", "file"), [(WEIGHTS, "why/scores"), (Operator, "parts/words")])
def test_every_score_and_join_has_plain_words(names, file):
    script = (ROOT / f"nlg_server/web/studio/static/{file}.js").read_text(encoding="utf-8")
    assert [name for name in names if f"  {name}: " not in script] == []


def test_a_form_is_played_side_by_side_and_counts_as_no_traffic(page, server):
    visit(page, server, "play")
    generated, canned = page.locator(".bubble.generated"), page.locator(".bubble.canned")
    page.get_by_label("Your answer for city").fill("Faro")
    page.keyboard.press("Enter")
    expect(generated.last).to_contain_text("Faro")
    expect(canned.last).to_have_text("What type of room do you want?")
    press(page, "Be misunderstood")
    expect(canned.last).to_contain_text("Heard before")
    expect(generated.last).not_to_contain_text("Heard before")
    press(page, "Play to the end")
    expect(canned.last).to_have_text("Shall I book it?")
    page.get_by_label("To", exact=True).fill("Braga")
    press(page, "Change")
    expect(generated.last).to_contain_text("Braga")
    press(page, "Take back")
    expect(generated.last).to_contain_text("Faro")

    # Traffic is stored in order, so the play's would be there by the time that this is.
    room_questions(server, 1)
    prompts = wait_until(lambda: api(server, "GET", "/api/prompts"))
    assert [(each["response"], each["traffic"]) for each in prompts] == [("utter_ask_room", 1)]

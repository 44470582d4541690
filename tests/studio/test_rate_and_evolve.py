from statistics import fmean

from playwright.sync_api import expect

from tests.learning import api
from tests.servers import wait_until
from tests.studio.pages import press, region, room_questions, visit

GROUP = "/api/groups/hotel_form/1"


def share_said_back(server):
    return fmean("Lisbon" in text for text in room_questions(server, 40))


def rate_for_brevity(page, server):
    visit(page, server, "rate")
    for done in range(1, 21):
        text = page.locator(".headline").inner_text()
        page.keyboard.press("0" if any(v in text for v in ("Lisbon", "single", "2")) else "t")
        expect(page.locator(".round")).to_contain_text(f"{done} of 20")
    wait_until(lambda: share_said_back(server) < 0.3)


def test_ratings_move_the_ranking_and_rolling_back_restores_it(page, server):
    assert share_said_back(server) == 1
    rate_for_brevity(page, server)
    expect(region(page, "What has changed")).to_contain_text("Ask for room")
    expect(region(page, "What it has learned")).to_contain_text("Disliked")

    wait_until(lambda: api(server, "GET", GROUP)["generation"])
    visit(page, server, "evolve?group=1")
    expect(page.get_by_role("img", name="Score")).to_be_visible()
    page.get_by_label("Look at generation").select_option("0")
    press(page, "Roll back to this one")
    press(page.get_by_role("dialog"), "Roll back")
    expect(page.get_by_text("This group is frozen")).to_be_visible()
    assert share_said_back(server) == 1
    press(page, "Lineage")
    expect(page.get_by_role("dialog")).to_contain_text("One of the first")
    page.keyboard.press("Escape")
    press(page, "Unfreeze")
    wait_until(lambda: share_said_back(server) < 0.3)


def test_a_pair_is_chosen_with_one_key_and_undone_with_another(page, server):
    visit(page, server, "rate?kind=pairs")
    choices = page.locator(".pick .said")
    first_pair = choices.all_inner_texts()
    page.keyboard.press("ArrowRight")
    wait_until(lambda: api(server, "GET", "/api/taste")["pairs"] == 1)
    expect(choices).not_to_have_text(first_pair)
    page.keyboard.press("u")
    expect(choices).to_have_text(first_pair)
    wait_until(lambda: api(server, "GET", "/api/taste")["pairs"] == 0)


def test_a_banned_sentence_is_never_served_until_the_ban_is_lifted(page, server):
    visit(page, server, "evolve?group=1")
    likeliest = region(page, "Said now").get_by_role("listitem").first
    text = likeliest.locator(".said").inner_text()
    assert text in room_questions(server)
    press(likeliest, "Ban")
    expect(region(page, "Pinned and banned")).to_be_visible()
    assert text not in room_questions(server, 200)
    plans = region(page, "The plans of generation 0")
    assert text not in plans.locator("td p:not(:has(s))").all_inner_texts()
    press(region(page, "Pinned and banned"), "Lift ban")
    expect(region(page, "Pinned and banned")).to_be_hidden()
    assert text in room_questions(server)


def test_a_pinned_sentence_comes_to_the_top(page, server):
    visit(page, server, "evolve?group=1")
    sentences = region(page, "Said now").get_by_role("listitem")
    text = sentences.nth(3).locator(".said").inner_text()
    press(sentences.nth(3), "Pin")
    expect(sentences.first).to_contain_text(text)
    expect(sentences.first).to_contain_text("Pinned")

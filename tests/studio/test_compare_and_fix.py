from playwright.sync_api import expect

from nlg_server.experiments.assignment import Arm
from nlg_server.service.bot import load_bot
from tests.learning import api
from tests.servers import wait_until
from tests.studio.pages import press, region, room_questions, visit
from tests.trials import exact_report, send_users


def test_a_test_is_started_reported_and_stopped(page, server, config):
    visit(page, server, "compare")
    page.get_by_label("Name").fill("?")
    press(page, "Start the test")
    expect(page.get_by_role("alert")).to_contain_text("starts with a letter")
    page.get_by_label("Name").fill("Café 1")
    press(page, "Start the test")
    expect(page.get_by_role("heading", name="Waiting for the first customers")).to_be_visible()

    exact_report(server, "Café 1", send_users(server, load_bot(config, ()), Arm.CANNED))
    expect(page.get_by_role("heading", name="Canned prompts do better")).to_be_visible()
    expect(page.get_by_role("img", name="The lead over time")).to_be_visible()
    expect(region(page, "Where customers stop").get_by_role("link")).to_have_count(4)

    press(page, "Stop the test")
    expect(page.get_by_role("radio", name="Canned prompts")).to_be_checked()
    press(page.get_by_role("dialog"), "Stop")
    expect(page.get_by_text("Kept the canned prompts")).to_be_visible()
    assert set(room_questions(server, 5)) == {"What type of room do you want?"}


def test_the_most_troubled_prompt_comes_first_and_links_to_its_editor(page, server):
    visit(page, server, "fix")
    expect(page.get_by_text("No conversations in this period")).to_be_visible()
    room_questions(server, 10)
    unsayable = {"slots": {"city": "two\nlines"}}
    server.reply({"response": "utter_confirm", "tracker": unsayable})
    wait_until(lambda: len(api(server, "GET", "/api/prompts")) == 2)
    visit(page, server, "fix")
    expect(page.locator("tbody strong")).to_have_text(["Confirm", "Ask for room"])
    page.get_by_role("link", name="Edit: Ask for room").click()
    expect(page.get_by_label("Room: Ask, wording 1")).to_be_focused()
    expect(page.get_by_label("Preview")).to_contain_text("What type of room do you want?")

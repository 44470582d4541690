import pytest
from playwright.sync_api import expect

from tests.learning import api
from tests.servers import wait_until
from tests.studio.pages import CONFIG, PAGES, press, region, room_questions, save, visit

ROOM_QUESTION = "Room: Ask, wording 1"


@pytest.fixture
def page(page, server):
    visit(page, server, "write")
    return page


def previewed(page):
    return page.get_by_role("list", name="Generated sentences")


def test_an_edit_is_previewed_reviewed_saved_and_served(page, server, config):
    page.get_by_label(ROOM_QUESTION).fill("Which suite do you fancy?")
    expect(previewed(page)).to_contain_text("suite do you fancy?")
    expect(page.get_by_label("Preview")).to_contain_text("What type of room do you want?")
    assert not any("suite" in text for text in room_questions(server, 5))

    page.keyboard.press("Control+s")
    review = page.get_by_role("dialog")
    expect(review.locator("ul.removed").first).to_contain_text("room")
    expect(review.locator("ul.added").first).to_contain_text("suite")
    press(review, "Save and serve")
    expect(page.get_by_text("All saved")).to_be_visible()
    assert all("suite do you fancy?" in text for text in room_questions(server, 20))
    assert config.read_text() == CONFIG.replace("room do you want?", "suite do you fancy?")


def test_the_key_that_saves_is_not_lost_while_the_preview_is_under_way(page):
    page.get_by_label(ROOM_QUESTION).evaluate("""field => {
        field.value = "Which suite?";
        field.dispatchEvent(new Event("input"));
        dispatchEvent(new KeyboardEvent("keydown", {key: "s", ctrlKey: true}));
    }""")
    expect(page.get_by_role("dialog", name="What will change")).to_contain_text("suite")


def test_the_preview_says_the_slots_that_are_marked_as_known(page):
    page.get_by_text("Known so far").click()
    page.get_by_label("Nights: known").select_option("Just corrected")
    page.get_by_label("Nights: value").fill("11")
    expect(previewed(page).get_by_role("listitem").first).to_contain_text("11 nights")


def test_an_error_shows_at_its_field_and_blocks_saving(page):
    page.get_by_label("City: Say it back, wording 1").fill("You are going to {citty}.")
    expect(region(page, "City")).to_contain_text("Did you mean {city}?")
    expect(page.get_by_role("button", name="Review and save")).to_be_disabled()
    press(page, "Discard")
    press(page.get_by_role("dialog"), "Discard")
    expect(page.get_by_label("City: Say it back, wording 1")).to_have_value(
        "You are going to {city}."
    )


def test_alternatives_patterns_and_rules_are_added(page, server):
    page.get_by_label(ROOM_QUESTION).press("Enter")
    page.keyboard.type("Single or double?")
    region(page, "Whole prompts").get_by_role("combobox").select_option("Ask for room")
    page.get_by_label("Whole prompts, wording 1").fill("<LOVELY>, {city}. Which room?")
    expect(region(page, "Whole prompts")).to_contain_text("Error")
    page.get_by_role("link", name="Grammar").click()
    page.get_by_label("Name of a new rule").fill("lovely")
    page.keyboard.press("Enter")
    page.keyboard.type("Smashing")
    save(page)
    assert "Smashing, Lisbon. Which room?" in room_questions(server)
    page.get_by_role("link", name="Sentences").click()
    expect(page.get_by_label("Room: Ask, wording 2")).to_have_value("Single or double?")


def test_a_draft_outlives_a_reload_and_shows_in_the_files_text(page):
    page.get_by_label(ROOM_QUESTION).fill("Which suite?")
    page.on("dialog", lambda leaving: leaving.accept())
    page.reload()
    page.get_by_role("link", name="File").click()
    source = page.get_by_label("The config's text")
    expect(source).to_have_value(CONFIG.replace("room do you want?", "suite?"))
    source.fill(CONFIG.replace("    slots:", "    slots: ["))
    expect(page.locator(".notice.error")).to_contain_text("not valid YAML")


def test_a_file_that_changed_meanwhile_is_not_overwritten(page, config):
    page.get_by_label(ROOM_QUESTION).fill("Which suite?")
    press(page, "Review and save")
    expect(page.get_by_role("dialog")).to_be_visible()
    theirs = CONFIG.replace("your PIN", "your code")
    config.write_text(theirs)
    press(page, "Save and serve")
    expect(page.get_by_role("dialog", name="The file has changed")).to_be_visible()
    assert config.read_text() == theirs
    press(page, "Carry mine over")
    expect(page.get_by_label("Pin: Ask, wording 1")).to_have_value("What is your code?")
    save(page)
    assert config.read_text() == theirs.replace("room do you want?", "suite?")


def test_a_broken_file_is_announced_and_can_be_fixed_here(page, server, config):
    config.write_text(f"{CONFIG}[")
    wait_until(lambda: api(server, "GET", "/api/studio")["refusal"])
    visit(page, server, "write")
    announcement = page.get_by_text("customers still hear the last good version")
    expect(announcement).to_be_visible()
    page.get_by_label("The config's text").fill(CONFIG)
    save(page)
    expect(announcement).to_be_hidden()


def test_a_read_only_config_is_offered_as_a_download(page, server, config):
    config.chmod(0o444)
    visit(page, server, "write")
    page.get_by_label(ROOM_QUESTION).fill("Which suite?")
    press(page, "Review and download")
    with page.expect_download() as download:
        press(page, "Download")
    assert download.value.path().read_text() == CONFIG.replace("room do you want?", "suite?")
    assert config.read_text() == CONFIG


def test_markup_in_a_sentence_stays_text_on_every_page(page, server):
    markup = "<img src=x onerror=alert(1)><b>Where</b> to?"
    page.get_by_label("City: Ask, wording 1").fill(markup)
    expect(previewed(page)).to_contain_text(markup)
    save(page)
    for name in PAGES:
        visit(page, server, f"{name}?group=0&slot=city")
        if name in ("why", "play", "evolve"):
            expect(page.get_by_role("main")).to_contain_text(markup)
        expect(page.locator("main img, main b")).to_have_count(0)

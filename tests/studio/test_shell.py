from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest
import yaml
from playwright.sync_api import expect

from tests import hotel
from tests.learning import api
from tests.servers import running_server
from tests.studio.pages import PAGES, press, region, room_questions, save, visit


@pytest.fixture
def other_site(tmp_path):
    """An empty page on another port of this machine."""
    folder = tmp_path / "site"
    folder.mkdir()
    handler = partial(SimpleHTTPRequestHandler, directory=folder)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as site:
        Thread(target=site.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{site.server_port}"
        site.shutdown()


def test_another_website_can_neither_read_nor_change_anything(page, server, other_site):
    page.goto(other_site)
    read = "url => fetch(url).then(reply => reply.text(), () => 'refused')"
    assert page.evaluate(read, f"{server.url}/api/config") == "refused"
    post = """url => fetch(url, {method: 'POST', mode: 'no-cors', body: '{"name": "x"}'})
        .catch(() => {})"""
    page.evaluate(post, f"{server.url}/api/experiments")
    assert api(server, "GET", "/api/experiments") == []
    # The same request is obeyed when it comes from the studio's own page.
    visit(page, server, "fix")
    page.evaluate(post, f"{server.url}/api/experiments")
    assert [each["name"] for each in api(server, "GET", "/api/experiments")] == ["x"]
    assert server.http.get("/studio", headers={"origin": other_site}).status_code == 403


def test_the_token_signs_a_browser_in_and_stays_out_of_addresses_and_logs(browser, config):
    credentials = {"username": "", "password": "sesame"}
    with (
        running_server("-c", config, "--studio-token", "sesame") as server,
        browser.new_context(http_credentials=credentials) as context,
    ):
        assert server.http.get("/studio").status_code == 401
        page, addresses = context.new_page(), []
        page.on("request", lambda sent: addresses.append(sent.url))
        visit(page, server, "write")
        page.get_by_label("Room: Ask, wording 1").fill("Which suite?")
        save(page)
        assert "suite" in room_questions(server, 1)[0]
        assert "sesame" not in "".join(addresses) + server.log


def test_a_server_with_only_a_domain_says_how_to_begin(page, config):
    with running_server("-d", config.with_name("domain.yml")) as server:
        for name in PAGES:
            visit(page, server, name)
            expect(page.get_by_role("main")).to_contain_text("nlg-server init -d domain.yml")


def test_a_sentence_that_init_left_off_is_offered_with_its_reason(page, config):
    hotel.run("init", "-d", config.with_name("domain.yml"), "-o", config, "--force")
    with running_server("-c", config) as server:
        visit(page, server, "write")
        pin, field = region(page, "Pin"), page.get_by_label("Pin: Say it back, wording 1")
        expect(pin).to_contain_text("Left off because")
        expect(field).to_be_empty()
        press(pin, "Use it for Pin")
        expect(field).to_be_focused()
        save(page)
        slots = yaml.safe_load(config.read_text())["tasks"]["hotel_form"]["slots"]
        assert "{pin}" in slots["pin"]["statement"]


def test_a_sentence_is_edited_and_saved_with_the_keyboard_alone(page, server):
    def tab_to(control):
        for _ in range(60):
            if control.evaluate("control => control === document.activeElement"):
                return
            page.keyboard.press("Tab")
        pytest.fail(f"Tab does not reach {control}")

    visit(page, server, "fix")
    tab_to(page.get_by_role("link", name="Write"))
    page.keyboard.press("Enter")
    tab_to(page.get_by_label("Room: Ask, wording 1"))
    page.keyboard.press("Control+a")
    page.keyboard.type("Which suite?")
    page.keyboard.press("Control+s")
    tab_to(page.get_by_role("button", name="Save and serve"))
    page.keyboard.press("Enter")
    expect(page.get_by_text("All saved")).to_be_visible()
    assert "suite" in room_questions(server, 1)[0]
    expect(page.get_by_label("Room: Ask, wording 1")).to_be_focused()


def test_every_page_fits_a_phone_and_names_its_controls(page, server):
    page.set_viewport_size({"width": 400, "height": 800})
    unnamed = """() => [...document.querySelectorAll("input, select, textarea, button")]
        .filter(each => !(each.ariaLabel || each.labels.length || each.matches("button")))"""
    for name in PAGES:
        visit(page, server, name)
        assert page.evaluate("document.documentElement.scrollWidth") <= 400, name
        assert page.evaluate(unnamed) == [], name


def test_a_server_that_has_gone_is_reported_and_the_draft_is_kept(page, config):
    with running_server("-c", config) as server:
        visit(page, server, "write")
    page.get_by_label("Room: Ask, wording 1").fill("Which suite?")
    expect(page.locator(".notice.error")).to_contain_text("cannot be reached")
    assert "Which suite?" in page.evaluate("sessionStorage.draft")

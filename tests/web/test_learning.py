"""Rating and curating through `/api`."""

from statistics import fmean

import pytest

from tests.learning import (
    GROUP,
    api,
    asking_date,
    listed_feedback,
    sqlite_in,
    templates,
    travel_config,
    travel_server,
)
from tests.servers import wait_until


@pytest.fixture
def server(tmp_path):
    with travel_server(tmp_path) as running:
        yield running


def unconfirmed(server):
    return fmean("{" not in template for template in templates(server, 40))


def rate_for_brevity(server, rounds=2):
    ids = []
    for _ in range(rounds):
        for item in api(server, "GET", "/api/ratings/next?task=travel_form&group=2&count=8"):
            (shown,) = item["prompts"]
            rating = {"nlg": shown["nlg"], "score": 1 if shown["nlg"]["says"] else 10}
            ids.append(api(server, "POST", "/api/ratings", rating)["id"])
        wait_until(lambda: api(server, "GET", "/api/taste")["ratings"] == len(ids))
    return ids


def test_ratings_move_the_ranking_and_undoing_them_moves_it_back(server, tmp_path):
    assert unconfirmed(server) == 0
    ids = rate_for_brevity(server)
    assert unconfirmed(server) > 0.7
    assert "content:no value" in api(server, "GET", "/api/taste")["likes"]
    for rating_id in ids:
        api(server, "DELETE", f"/api/ratings/{rating_id}")
    wait_until(lambda: unconfirmed(server) == 0)
    assert listed_feedback(sqlite_in(tmp_path)) == []
    assert server.http.delete(f"/api/ratings/{ids[0]}").status_code == 404


def test_pairs_teach_too(server):
    for _ in range(4):
        for item in api(server, "GET", "/api/pairs/next?group=2&task=travel_form&count=8"):
            first, second = (shown["nlg"] for shown in item["prompts"])
            assert first["template"] != second["template"]
            lead = len(second["says"]) - len(first["says"])
            winner = "tie" if lead == 0 else "first" if lead > 0 else "second"
            api(server, "POST", "/api/pairs", {"first": first, "second": second, "winner": winner})
    wait_until(lambda: unconfirmed(server) > 0.7)


def test_a_ban_holds_from_the_next_reply_and_after_a_restart(tmp_path, database_option):
    with travel_server(tmp_path, database_option, "--workers", 2) as server:
        tree = api(server, "GET", GROUP)["trees"][0]
        template = tree["sentences"][0]["nlg"]["template"]
        assert template in templates(server)
        mark = api(server, "POST", f"{GROUP}/marks", {"kind": "ban", "tree": tree["id"]})
        assert template not in templates(server)
    with travel_server(tmp_path, database_option) as server:
        assert template not in templates(server)
        api(server, "DELETE", f"{GROUP}/marks/{mark['id']}")
        assert template in templates(server)


def test_a_ban_holds_when_the_server_starts_during_an_outage(tmp_path, postgresql):
    database = postgresql.new_database()
    with travel_server(tmp_path, database) as server:
        template = api(server, "GET", GROUP)["served"][0][0]["template"]
        api(server, "POST", f"{GROUP}/marks", {"kind": "ban", "template": template})
    with postgresql.stopped(), travel_server(tmp_path, database) as server:
        assert template not in templates(server)


def test_a_statement_for_one_value_is_banned_by_its_own_words(tmp_path):
    own = "statement: {Pusan: You are off to the seaside.}"
    travel_config(
        tmp_path, lambda text: text.replace("statement: You are going to {destination}.", own)
    )
    with travel_server(tmp_path) as server:
        reply = server.reply(asking_date())
        masked = {"kind": "ban", "template": reply["nlg"]["template"]}
        assert server.http.post(f"{GROUP}/marks", json=masked).status_code == 400
        api(server, "POST", f"{GROUP}/marks", {"kind": "ban", "template": reply["text"]})
        texts = {server.reply(asking_date())["text"] for _ in range(150)}
        assert reply["text"] not in texts
        assert any("seaside" in text for text in texts)


def test_a_pinned_tree_is_served_and_outlives_bad_ratings(server):
    trees = api(server, "GET", GROUP)["trees"]
    pinned = next(each for each in trees if len(each["sentences"][0]["nlg"]["says"]) == 2)
    api(server, "POST", f"{GROUP}/marks", {"kind": "pin", "tree": pinned["id"]})
    rate_for_brevity(server)
    view = wait_until(lambda: (found := api(server, "GET", GROUP))["generation"] and found)
    assert [each["id"] for each in view["trees"] if each["pinned"]] == [pinned["id"]]
    assert fmean(each.count("{") == 2 for each in templates(server)) > 0.3


def test_history_lineage_and_rolling_back(tmp_path, database_option):
    with travel_server(tmp_path, database_option) as server:
        before = {each["text"] for each in api(server, "GET", GROUP)["served"][0]}
        rate_for_brevity(server)
        wait_until(lambda: (api(server, "GET", GROUP)["summary"]["score"] or 0) > 5)
        api(server, "POST", f"{GROUP}/freeze")
        view = api(server, "GET", GROUP)
        assert view["history"][-1]["score"] > view["history"][0]["score"]
        assert any(each["feedback"] for each in view["trees"])
        child = next(each for each in view["trees"] if each["parents"])
        line = api(server, "GET", f"{GROUP}/lineage/{child['id']}")
        assert set(child["parents"]) <= {each["id"] for each in line}
        assert "seed" in {each["origin"] for each in line}
        assert unconfirmed(server) > 0.7

        assert api(server, "POST", f"{GROUP}/rollback", {"generation": 0})["frozen"]
        assert unconfirmed(server) == 0
        assert {each["text"] for each in api(server, "GET", GROUP)["served"][0]} == before
        api(server, "POST", f"{GROUP}/freeze", {"frozen": False})
        assert unconfirmed(server) > 0.7


def test_a_frozen_group_stays_while_the_others_learn(server):
    api(server, "POST", f"{GROUP}/freeze")
    rate_for_brevity(server)
    wait_until(lambda: api(server, "GET", "/api/groups/travel_form/3")["generation"])
    assert api(server, "GET", GROUP)["generation"] == 0
    assert unconfirmed(server) == 0


def test_mistakes_get_their_cause(server):
    nlg = api(server, "GET", "/api/ratings/next")[0]["prompts"][0]["nlg"]
    for method, path, body, status, cause in [
        ("POST", "/api/ratings", {"nlg": nlg, "score": 10.5}, 400, "<= 10"),
        ("POST", "/api/ratings", {"nlg": nlg | {"template": "x"}, "score": 1}, 400, "unchanged"),
        ("GET", "/api/ratings/next?count=0", None, 400, "count"),
        ("GET", "/api/groups/travel_from/2", None, 404, "travel_form"),
        ("GET", "/api/groups/travel_form/7", None, 404, "no group 7"),
        ("GET", f"{GROUP}/lineage/nobody", None, 404, "no such tree"),
        ("POST", f"{GROUP}/marks", {"kind": "ban"}, 400, "`tree`"),
        ("POST", f"{GROUP}/rollback", {"generation": 9}, 404, "not stored"),
    ]:
        reply = server.http.request(method, path, json=body)
        assert (reply.status_code, cause in reply.json()["error"]) == (status, True), reply.text
    assert server.http.get("/api/groups", headers={"origin": "http://a.test"}).status_code == 403


def test_every_group_can_be_shown_and_rated(server):
    for group in api(server, "GET", "/api/groups"):
        query = f"task={group['task']}&group={group['group']}"
        view = api(server, "GET", "/api/groups/{task}/{group}".format_map(group))
        assert all("{" not in tree["sentences"][0]["text"] for tree in view["trees"])
        assert all(sum(e["chance"] for e in state) == pytest.approx(1) for state in view["served"])
        assert api(server, "GET", f"/api/ratings/next?{query}")

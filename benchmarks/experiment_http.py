"""600 simulated conversations through two workers, and how soon a report counts them exactly.

Usage: python -m benchmarks.experiment_http [DATABASE_URL]. The database must be an empty one.
"""

from benchmarks.databases import chosen_url
from benchmarks.measuring import ROOT
from nlg_server.experiments.assignment import Arm
from nlg_server.service.bot import load_bot
from tests.servers import running_server
from tests.trials import exact_report, send_users

CONFIG = ROOT / "config/nlg.yml"


def main(url):
    bot = load_bot(CONFIG, ())
    with running_server("-c", CONFIG, "--database", url, "--workers", 2) as server:
        for winner in Arm:
            server.http.post("/api/experiments", json={"name": winner}).raise_for_status()
            report, seconds = exact_report(server, winner, send_users(server, bot, winner))
            print(f"Exact {seconds:.2f} s after the last request. {report['sentence']}")
            server.http.post(f"/api/experiments/{winner}/stop").raise_for_status()


if __name__ == "__main__":
    with chosen_url() as url:
        main(url)

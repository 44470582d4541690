"""The servers that ours is measured against: `python canned_servers.py KIND PORT DOMAIN`.

"rasa" needs Rasa's interpreter. It works as Rasa's example NLG server does.
"""

import sys
from pathlib import Path

import yaml
from sanic import Sanic, response


def empty(domain_path):
    async def handler(request):
        return response.json({"text": "Hello"})

    return handler


def lean(domain_path):
    responses = yaml.safe_load(Path(domain_path).read_text())["responses"]

    async def handler(request):
        body = request.json
        text = responses[body["response"]][0]["text"].format(**body["tracker"]["slots"])
        return response.json({"text": text})

    return handler


def rasa(domain_path):
    from rasa.core.nlg import TemplatedNaturalLanguageGenerator
    from rasa.shared.core.domain import Domain
    from rasa.shared.core.trackers import DialogueStateTracker

    domain = Domain.load(domain_path)

    async def handler(request):
        body = request.json
        state = body["tracker"]
        tracker = DialogueStateTracker.from_dict(state["sender_id"], state["events"], domain.slots)
        generator = TemplatedNaturalLanguageGenerator(domain.responses)
        channel = body["channel"]["name"]
        return response.json(await generator.generate(body["response"], tracker, channel))

    return handler


if __name__ == "__main__":
    kind, port, domain_path = sys.argv[1:]
    app = Sanic("canned", configure_logging=False)
    app.add_route({"empty": empty, "lean": lean, "rasa": rasa}[kind](domain_path), "/nlg", ["POST"])
    options = {} if kind == "rasa" else {"single_process": True, "motd": False}
    app.run("127.0.0.1", int(port), access_log=False, **options)

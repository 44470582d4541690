# PYTHON and RASA_PYTHON take a version or an interpreter's path. uv finds or fetches a version.
PYTHON ?= >=3.11,<3.13
RASA_PYTHON ?= $(or $(wildcard $(shell pyenv prefix 3.10 2>/dev/null)/bin/python3.10),3.10)
PORT ?= 5056

LOCAL_UV := .tools/uv/bin/uv
UV := $(or $(shell command -v uv),$(LOCAL_UV))
BIN := .venv/bin
INSTALLED := .venv/installed
RASA_INSTALLED := .venv-rasa/installed

.PHONY: run chat test lint bench install install-rasa lock

define TRY_NEXT

Once it is listening, try these in another terminal:

  curl -s localhost:$(PORT)/nlg -d '{"response": "utter_ask_date",
    "tracker": {"slots": {"origin": "Seoul", "destination": "Pusan"}}}'
  $(BIN)/nlg-server preview     # the prompts of the whole form
  make chat                        # talk to the bot through real Rasa

The studio is at http://127.0.0.1:$(PORT)/studio

endef
export TRY_NEXT

run: $(INSTALLED)
	@echo "$$TRY_NEXT"
	@$(BIN)/nlg-server serve --config config/nlg.yml --port $(PORT)

chat: $(INSTALLED) $(RASA_INSTALLED)
	@$(BIN)/python -m scripts.chat

test: $(INSTALLED)
	$(BIN)/pytest

lint: $(INSTALLED)
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: $(INSTALLED)
	$(BIN)/python -m benchmarks.speed

install: $(INSTALLED)

install-rasa: $(RASA_INSTALLED)

lock: | $(UV)
	$(UV) lock
	echo rasa==3.6.21 | $(UV) pip compile - --quiet --universal --no-header --no-annotate \
		--python "$(RASA_PYTHON)" --output-file rasa_project/requirements.txt

$(INSTALLED): pyproject.toml uv.lock | $(UV)
	@command -v $(firstword $(CXX)) >/dev/null || { echo "KenLM is built from source, and there is no C++ compiler." \
		"Install one: 'apt install g++' on Debian and Ubuntu, 'xcode-select --install' on macOS." >&2; exit 1; }
	@$(UV) sync --locked --all-extras --compile-bytecode --python "$(PYTHON)" || { echo "The install failed." \
		"It needs Python 3.11 or 3.12 with its headers ('apt install python3-dev');" \
		"name one with 'make PYTHON=/path/to/python'." >&2; exit 1; }
	@$(BIN)/python -m compileall -q nlg_server
	@touch $@

$(RASA_INSTALLED): rasa_project/requirements.txt | $(UV)
	@$(UV) venv --quiet --no-project --allow-existing --python "$(RASA_PYTHON)" .venv-rasa || { echo "Rasa needs Python 3.10." \
		"Install it, and name it with 'make chat RASA_PYTHON=/path/to/python3.10'." >&2; exit 1; }
	$(UV) pip sync --quiet --compile-bytecode --python .venv-rasa $<
	@touch $@

$(LOCAL_UV):
	@command -v python3 >/dev/null || { echo "There is no python3. Install Python 3.11 or 3.12." >&2; exit 1; }
	@python3 -m venv .tools/uv || { echo "Python cannot make an environment." \
		"On Debian and Ubuntu, run 'apt install python3-venv'." >&2; exit 1; }
	.tools/uv/bin/pip install --quiet uv

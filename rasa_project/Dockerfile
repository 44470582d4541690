# The travel bot, trained, for Rasa and for its action server.
# Untested: no Docker engine has built this file.
FROM python:3.10-bookworm
COPY requirements.txt /tmp/
RUN pip install --no-cache-dir --no-deps -r /tmp/requirements.txt
RUN useradd --uid 10001 --create-home rasa
USER 10001
COPY --chown=10001 . /home/rasa/bot
WORKDIR /home/rasa/bot
ENV RASA_TELEMETRY_ENABLED=false
# Training reads the two addresses, and calls neither.
RUN NLG_URL=http://127.0.0.1:1 ACTIONS_URL=http://127.0.0.1:1 python -m rasa train

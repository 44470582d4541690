# The server alone. Mount a bot's files at /bot; see docs/deployment.md.
# Untested: no Docker engine has built this file.
FROM python:3.12-slim-bookworm AS build
# KenLM is built from source.
RUN apt-get update && apt-get install -y --no-install-recommends g++ make
RUN pip install --no-cache-dir uv
ENV UV_PROJECT_ENVIRONMENT=/opt/nlg UV_COMPILE_BYTECODE=1 UV_LINK_MODE=copy UV_PYTHON_DOWNLOADS=never
WORKDIR /source
COPY pyproject.toml uv.lock ./
RUN uv sync --frozen --no-dev --extra postgresql --no-install-project
COPY README.md ./
COPY nlg_server nlg_server
RUN uv sync --frozen --no-dev --extra postgresql --no-editable

FROM python:3.12-slim-bookworm
RUN useradd --uid 10001 --no-create-home nlg && install -d -o nlg /bot /data
COPY --from=build /opt/nlg /opt/nlg
# On this interface the server refuses to start without NLG_AUTH_TOKEN.
ENV PATH=/opt/nlg/bin:$PATH \
    NLG_INTERFACE=0.0.0.0 \
    NLG_DATABASE=sqlite:////data/nlg.db \
    NLG_LOG_FORMAT=json
USER 10001
WORKDIR /bot
VOLUME /data
EXPOSE 5056
HEALTHCHECK --interval=10s --start-period=60s \
    CMD ["python", "-c", "import os, urllib.request as r; r.urlopen(f'http://127.0.0.1:{os.getenv(\"NLG_PORT\", 5056)}/ready', timeout=5)"]
ENTRYPOINT ["nlg-server"]
CMD ["serve"]

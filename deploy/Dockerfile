# specgen api, for one built domain. docs/deploying.md says what the build context holds.
FROM python:3.13-slim

RUN apt-get update \
    && apt-get install --yes --no-install-recommends swi-prolog-nox \
    && rm -rf /var/lib/apt/lists/* \
    && pip install --no-cache-dir uv \
    && useradd --uid 10001 --no-create-home specgen \
    && install --directory --owner 10001 /var/lib/specgen

# The service's user cannot write beside the code, so its bytecode is compiled here.
ARG UV_COMPILE_BYTECODE=1 UV_NO_CACHE=1
COPY dist /opt/dist
RUN uv venv /opt/venv \
    && uv pip install --python /opt/venv "$(echo /opt/dist/*.whl)[postgresql,telemetry]"

# The domain is root's, and the service can only read it.
COPY domain /srv/domain
RUN rm -rf /srv/domain/.specgen && chmod -R a=rX /srv/domain

ENV SPECGEN_STATE_DIR=/var/lib/specgen
VOLUME /var/lib/specgen
USER 10001
EXPOSE 8000
HEALTHCHECK --start-period=60s CMD ["/opt/venv/bin/python", "-c", \
    "import urllib.request as r; r.urlopen('http://127.0.0.1:8000/healthz', timeout=5)"]
CMD ["/opt/venv/bin/specgen", "api", "/srv/domain", "--host", "0.0.0.0", "--port", "8000"]

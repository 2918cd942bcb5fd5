import os

import pytest
from support.fake_model import FakeModel

# No test may reach a real endpoint, whatever the developer's shell has set.
for name in ("SPECGEN_MODEL", "OPENAI_API_KEY", "OPENAI_BASE_URL", "AZURE_OPENAI_ENDPOINT"):
    os.environ.pop(name, None)
for name in [name for name in os.environ if name.startswith("OTEL_")]:
    del os.environ[name]


@pytest.fixture
def model(monkeypatch):
    with FakeModel() as server:
        monkeypatch.setenv("OPENAI_BASE_URL", server.url)
        yield server

import pytest
from support.replicas import replica
from support.tenant_domain import Signals, tenant_shop


@pytest.fixture(scope="session")
def tenants(tmp_path_factory):
    return tenant_shop(tmp_path_factory.mktemp("tenants"))


@pytest.fixture(scope="session")
def api(tenants):
    with replica(tenants, requests_per_minute=1_000_000) as running:
        yield running


@pytest.fixture
def signals(tenants):
    signals = Signals(tenants)
    yield signals
    signals.go()

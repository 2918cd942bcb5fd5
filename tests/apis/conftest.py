import pytest
from support.gitea import running_gitea


@pytest.fixture(scope="session")
def gitea(tmp_path_factory):
    with (
        running_gitea(tmp_path_factory.mktemp("gitea")) as server,
        pytest.MonkeyPatch.context() as environment,
    ):
        for name, value in server.environment.items():
            environment.setenv(name, value)
        yield server

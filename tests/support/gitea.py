"""A real Gitea on loopback, with the same repositories, issues, labels and milestones each time.

`make test-apis` installs the program. `running_gitea` takes about a minute, so share one.
"""

import os
import shutil
from contextlib import contextmanager
from dataclasses import dataclass

import httpx
import pytest
from support import run
from support.processes import free_port, serving

OWNER = "acme"
LABELS = ("bug", "feature", "docs")
MILESTONES = ("v1", "v2")
_ISSUE_COUNTS = {"engine": 125, "website": 7, "handbook": 0}
REPOSITORIES = tuple(_ISSUE_COUNTS)
_SETTINGS = """
I_AM_BEING_UNSAFE_RUNNING_AS_ROOT = true
[server]
HTTP_ADDR = 127.0.0.1
HTTP_PORT = {port}
; Links name another port than the one that is called, as they do behind a proxy.
ROOT_URL = http://127.0.0.1:{other_port}/
OFFLINE_MODE = true
DISABLE_SSH = true
[database]
DB_TYPE = sqlite3
SQLITE_JOURNAL_MODE = WAL
[security]
INSTALL_LOCK = true
[cron.update_checker]
ENABLED = false
[indexer]
ISSUE_INDEXER_TYPE = db
[log]
LEVEL = Error
"""


@dataclass(frozen=True)
class Issue:
    repository: str
    number: int

    @property
    def title(self):
        return f"Task {self.number} of {self.repository}"

    @property
    def is_closed(self):
        return self.number % 4 == 0

    @property
    def labels(self):
        return [label for label, n in zip(LABELS, (3, 5, 7), strict=True) if self.number % n == 0]

    @property
    def milestone(self):
        return "v1" if self.number <= 40 else "v2" if self.number <= 100 else None

    @property
    def comments(self):
        return self.number if self.number <= 3 else 0


ISSUES = [Issue(name, n) for name, count in _ISSUE_COUNTS.items() for n in range(1, count + 1)]


@dataclass(frozen=True)
class Gitea:
    url: str
    """The base URL of its API."""
    token: str
    description: str

    @property
    def environment(self):
        return {"GITEA_URL": self.url, "GITEA_TOKEN": self.token}

    @property
    def files(self):
        """A domain for it, but for the seeds."""
        api = "{openapi: apis/gitea.json, url_env: GITEA_URL, token_env: GITEA_TOKEN}"
        return {"domain.yaml": f"apis:\n  gitea: {api}\n", "apis/gitea.json": self.description}


@contextmanager
def running_gitea(folder):
    if not shutil.which("gitea"):
        pytest.fail("gitea is not on the PATH. Run: make test-apis")
    port = free_port()
    (folder / "custom/conf").mkdir(parents=True)
    (folder / "custom/conf/app.ini").write_text(_SETTINGS.format(port=port, other_port=free_port()))
    options = {"env": os.environ | {"GITEA_WORK_DIR": str(folder), "HOME": str(folder)}}
    run("gitea", "migrate", check=True, **options)
    account = f"--username {OWNER} --email {OWNER}@example.com --random-password --admin".split()
    flags = ["--must-change-password=false", "--access-token"]
    created = run("gitea", "admin", "user", "create", *account, *flags, check=True, **options)
    token = next(line for line in created.stdout.splitlines() if "token" in line).split()[-1]
    with serving(["gitea", "web"], port, **options) as url:
        headers = {"Authorization": f"Bearer {token}"}
        with httpx.Client(base_url=f"{url}/api/v1", headers=headers, timeout=60) as client:
            _seed(client)
            description = client.get(f"{url}/swagger.v1.json").text
        yield Gitea(f"{url}/api/v1", token, description)


def _seed(client):
    def post(path, **fields):
        return client.post(path, json=fields).raise_for_status().json()["id"]

    for name in REPOSITORIES:
        post("/user/repos", name=name, private=name == "handbook")
        path = f"/repos/{OWNER}/{name}"
        labels = {label: post(f"{path}/labels", name=label, color="#336699") for label in LABELS}
        milestones = {title: post(f"{path}/milestones", title=title) for title in MILESTONES}
        for issue in (issue for issue in ISSUES if issue.repository == name):
            post(
                f"{path}/issues",
                title=issue.title,
                closed=issue.is_closed,
                labels=[labels[label] for label in issue.labels],
                milestone=milestones.get(issue.milestone, 0),
            )
            for number in range(issue.comments):
                post(f"{path}/issues/{issue.number}/comments", body=f"Note {number + 1}")

"""Questions about a real Gitea, a real git server and a Python module, with their right answers.

Each answer is worked out from what the fixture put there. The seeds are built with no known answer,
so the model that planned them was never told whether a figure was right.
"""

from collections import Counter

from support import BIN, run
from support.gitea import ISSUES, LABELS

ENGINE = [issue for issue in ISSUES if issue.repository == "engine"]


def count(issues, test):
    return [[sum(1 for issue in issues if test(issue))]]


GITEA = {
    "How many issues does acme/engine have, open or closed?": [[125]],
    "How many closed issues does acme/engine have?": count(ENGINE, lambda i: i.is_closed),
    "How many open issues in acme/engine have the label bug?": count(
        ENGINE, lambda i: "bug" in i.labels and not i.is_closed
    ),
    "What is the title of issue 17 in acme/engine?": [["Task 17 of engine"]],
    "Which of my repositories are private? Give their names.": [["handbook"]],
    "What are the names of the labels in acme/website?": [[label] for label in LABELS],
    "How many issues of acme/engine carry each label, whatever their state?": [
        [*pair] for pair in Counter(label for i in ENGINE for label in i.labels).items()
    ],
    "How many issues are still open in milestone v2 of acme/engine?": count(
        ENGINE, lambda i: i.milestone == "v2" and not i.is_closed
    ),
    "How many issues of acme/engine have no milestone?": count(ENGINE, lambda i: not i.milestone),
    "Which milestone of acme/engine has the most closed issues, and how many has it?": [["v2", 15]],
    "For each of my repositories that has any, how many issues have the label docs?": [
        [f"acme/{name}", number]
        for name, number in Counter(i.repository for i in ISSUES if "docs" in i.labels).items()
    ],
    "Which issue numbers in acme/website have a comment that says 'Note 2'?": [[2], [3]],
}

GIT = {
    "Which local branches are there?": "fix-parser",
    "What does commit HEAD~1 change?": "+first",
    "What do the last 2 commits say?": "Go on",
    "How does the working tree differ from the branch fix-parser?": "+second",
}


def git_domain(root):
    git = ("git", "-C", root, "-c", "user.name=Ann", "-c", "user.email=ann@example.com")
    run(*git, "init", "-b", "trunk", check=True)
    run(*git, "commit", "--allow-empty", "-m", "Start", check=True)
    for line, message in (("first", "Begin"), ("second", "Go on")):
        run(*git, "branch", "--force", "fix-parser", check=True)
        (root / "notes.txt").write_text(f"{line}\n")
        run(*git, "add", "notes.txt", check=True)
        run(*git, "commit", "-m", message, check=True)
    api = f"{{mcp: [{BIN / 'mcp-server-git'}, --repository, .]}}"
    return {"domain.yaml": f"description: The repository at the path `.`\napis:\n  repo: {api}\n"}


FREIGHT = {
    "What does it cost to ship 12 kg to Lima?": [[35]],
    "Which parcels are waiting for Oslo? Give their ids.": [["P-1"], ["P-3"]],
    "What would it cost in all to ship every waiting parcel?": [[8 + 15 + 8]],
    "What is the weight of parcel P-2?": [[4]],
}
FREIGHT_FILES = {
    "domain.yaml": "apis:\n  freight: {python: freight, reads: [parcel*, shipping_cost]}\n",
    "freight.py": '''
from dataclasses import dataclass

RATES = {"Lima": 2.5, "Oslo": 1.5}

@dataclass
class Parcel:
    id: str
    city: str
    kg: float
    is_waiting: bool

_PARCELS = [
    Parcel("P-1", "Oslo", 2, True),
    Parcel("P-2", "Lima", 4, True),
    Parcel("P-3", "Oslo", 2, True),
    Parcel("P-4", "Oslo", 9, False),
]

def parcels() -> list[Parcel]:
    """Every parcel, whether it waits or has left."""
    return _PARCELS

def parcel(id: str) -> Parcel | None:
    """One parcel."""
    return next((p for p in _PARCELS if p.id == id), None)

async def shipping_cost(city: str, kg: float) -> float:
    """The price of sending one parcel."""
    return 5 + RATES[city] * kg

def dispatch(id: str) -> None:
    """Send a parcel on its way."""
''',
}

"""Plans written by hand, against a real Gitea and the real mcp-server-git."""

import json
from collections import Counter

import httpx
import pytest
from support import BIN, built, rows, run
from support.fake_service import seeds
from support.gitea import ISSUES, LABELS
from support.operations import Operations

pytestmark = pytest.mark.apis

ENGINE = [issue for issue in ISSUES if issue.repository == "engine"]
ALL = "issue_list_issues([owner = acme, repo = engine, state = all], T)"
REPOSITORIES = "user_current_list_repos([], R), project(R, [repo = name], Names)"
EXPECTED = {
    f"{ALL}, count(T, Answer)": [[125]],
    "issue_list_issues([owner = acme, repo = engine, state = all, limit = 500], T),"
    " summarize(T, [], [n = count_distinct(number)], Answer)": [[125]],
    "issue_list_issues([owner = acme, repo = engine], T), count(T, Answer)": [
        [sum(not issue.is_closed for issue in ENGINE)]
    ],
    "issue_list_issues([owner = acme, repo = handbook], T), count(T, Answer)": [[0]],
    f"{ALL}, unnest(T, labels, L), summarize(L, [labels_name], [n = count], Answer)": [
        [label, sum(label in issue.labels for issue in ENGINE)] for label in sorted(LABELS)
    ],
    f"{ALL}, summarize(T, [milestone_title], [n = count], Answer)": [
        ["v1", 40],
        ["v2", 60],
        [None, 25],
    ],
    f"{REPOSITORIES},"
    " call_for_each(Names, issue_list_issues([owner = acme, repo = col(repo), state = all]), T),"
    " summarize(T, [repo], [n = count], Answer)": [
        [*pair] for pair in Counter(issue.repository for issue in ISSUES).items()
    ],
    f"{ALL}, project(T, [number], N),"
    " call_for_each(N, issue_get_comments([owner = acme, repo = engine, index = col(number)]), C),"
    " summarize(C, [number], [n = count], Answer)": [[1, 1], [2, 2], [3, 3]],
    "repo_search([], T), order(T, [name], S), project(S, [name, private], Answer)": [
        ["engine", False],
        ["handbook", True],
        ["website", False],
    ],
    "issue_list_labels([owner = acme, repo = website], T), count(T, Answer)": [[3]],
    "issue_get_milestones_list([owner = acme, repo = engine], T),"
    " project(T, [title, n = open_issues + closed_issues], P), order(P, [title], Answer)": [
        ["v1", 40],
        ["v2", 60],
    ],
}


@pytest.fixture(scope="module")
def tracker(gitea, tmp_path_factory):
    files = gitea.files | {"questions.jsonl": seeds(*EXPECTED)}
    with built(tmp_path_factory.mktemp("tracker"), files) as domain:
        yield domain


@pytest.mark.parametrize("plan", EXPECTED, ids=range(len(EXPECTED)))
def test_gitea_answers(tracker, plan):
    assert rows(tracker, plan) == EXPECTED[plan]


def test_a_repository_that_is_not_there_is_an_error(tracker):
    reply = tracker.run("issue_list_issues([owner = acme, repo = nothing], T), count(T, Answer)")
    assert reply.status == "error" and "404" in reply.result


def test_the_spec_holds_what_plans_need_and_no_token(tracker, gitea):
    assert (tracker.path / "spec.yaml").read_text().count("kind: openapi") == 6
    assert tracker.check() == []
    files = (path for path in tracker.path.rglob("*") if path.is_file())
    assert not any(gitea.token.encode() in path.read_bytes() for path in files)


def test_nearly_every_operation_of_gitea_loads_and_can_be_found(gitea, tmp_path):
    described = Operations(tmp_path, gitea.files)
    paths = json.loads(gitea.description)["paths"].values()
    assert len(described.catalog) + len(described.warnings) == sum(map(len, paths))
    assert all("a cookie or a file" in warning for warning in described.warnings)
    nearest = described.catalog.nearest("Which labels does the repository have?", 10)
    assert "issue_list_labels" in [operation.name for operation in nearest]


def test_gitea_performs_or_refuses_an_action(gitea, tmp_path):
    described, place = Operations(tmp_path, gitea.files), {"owner": "acme", "repo": "handbook"}
    done = described.perform("issue_create_label", **place, name="urgent", color="#ff0000")
    assert (done.status, done.reply["name"]) == ("done", "urgent")
    assert described.perform("issue_create_label", **place, name="x", color="?").status == "refused"


def test_the_git_server_answers_and_its_writes_are_actions(tmp_path):
    git = ("git", "-C", tmp_path, "-c", "user.name=Ann", "-c", "user.email=ann@example.com")
    run(*git, "init", "-b", "trunk", check=True)
    for message in ("Begin", "Go on"):
        run(*git, "commit", "--allow-empty", "-m", message, check=True)
    plan = (
        "call_for_each([[revision], ['HEAD'], ['HEAD~1']],"
        " git_show([repo_path = '.', revision = col(revision)]), T),"
        " filter(T, [contains, text, 'Go on'], F), project(F, [revision], Answer)"
    )
    settings = f"apis:\n  repo: {{mcp: [{BIN / 'mcp-server-git'}, --repository, .]}}"
    with built(tmp_path, {"domain.yaml": settings, "questions.jsonl": seeds(plan)}) as repository:
        assert rows(repository, plan) == [["HEAD"]]
        assert repository.run(plan.replace("HEAD~1", "nothing")).status == "error"
        assert repository.check() == []
    catalog = Operations(tmp_path, {}).catalog
    assert catalog["git_commit"].operation.has_effect
    assert not catalog["git_log"].operation.has_effect


def test_a_request_closes_an_issue_with_a_comment_after_one_confirmation(gitea, tmp_path):
    place = "owner = acme, repo = website, index = 1"
    seed = {
        "question": 'Close issue 1 of website with the comment "Fixed"',
        "plan": f"issue_create_comment([{place}, body = 'Fixed'], Commented),"
        f" issue_edit_issue([{place}, state = closed], Closed), Answer = [Commented, Closed].",
    }

    def issue(number):
        url = f"{gitea.url}/repos/acme/website/issues/{number}"
        state, comments = (httpx.get(address).json() for address in (url, f"{url}/comments"))
        return state["state"], [comment["body"] for comment in comments]

    with built(tmp_path, gitea.files | {"questions.jsonl": json.dumps(seed)}) as tracker:
        talk = tracker.conversation()
        offered = talk.ask('Close issue 5 of website with the comment "Done in the new theme."')
        assert offered.status == "confirm", offered.result
        assert (issue(1), issue(5)) == (("open", ["Note 1"]), ("open", []))
        assert talk.ask("yes").status == tracker.confirm(offered.proposal.id).status == "done"
        assert issue(5) == ("closed", ["Done in the new theme."])
        assert [entry.status for entry in tracker.journal().entries()] == ["done", "done"]

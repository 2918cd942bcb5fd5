"""Words learned from seeds, and nested questions, on a small railway that is made up."""

import json

import pytest
from support import write_files

import specgen
from specgen.project.folder import Folder
from specgen.project.storage import built_spec
from specgen.spec.reports.diff import diff

DATA = {
    "data/zones.csv": "zone_name,acres,staff\n"
    "Ash,900,1201\nBirch,300,4507\nCedar,500,2309\nElm,100,3803\n",
    "data/stations.csv": "station_name,zone_name,riders,platforms\n"
    "Arch,Ash,9100,1\nAbbey,Ash,1200,4\nBay,Birch,7300,2\nBarn,Birch,4900,3\nBell,Birch,5200,1\n"
    "Cove,Cedar,8800,1\nCliff,Cedar,300,2\nEdge,Elm,6100,2\nEast,Elm,2500,5\n",
    # One way only, so that reading it backwards shows.
    "data/links.csv": "zone_name,feeds\nAsh,Birch\nAsh,Cedar\nBirch,Cedar\nCedar,Elm\nElm,Birch\n",
}
SEEDS = {
    "How many workers are in Ash?": 1201,
    "Which stations lie in Ash?": ["Arch", "Abbey"],
    "Which stations lie in Cedar?": ["Cove", "Cliff"],
    "What is the biggest station in Ash?": "Arch",
    "What is the biggest station in Birch?": "Bay",
    "Which are the busy stations in Ash?": ["Arch"],
    "Which are the busy stations in Birch?": ["Bay", "Bell"],
    "Which are the busy stations in Cedar?": ["Cove"],
    # One seed, whose answer could be luck.
    "What is the smallest zone?": "Elm",
    # Two seeds come out right with the word ignored, and one does not.
    "How many staffed stations are in Ash?": 2,
    "How many staffed stations are in Birch?": 3,
    "How many staffed stations are in Elm?": 1,
    "How many closed stations are in Ash?": 2,
}
LEARNED = {
    ("biggest", "stations", "riders", None),
    ("busy", "stations", "riders", 5000),
    ("lie", "", "", None),
    ("workers", "zones", "staff", None),
}


def railway(root, seeds):
    lines = [json.dumps({"question": text, "answer": answer}) for text, answer in seeds]
    return specgen.Domain(write_files(root, DATA | {"questions.jsonl": "\n".join(lines)}))


def words_of(domain):
    return built_spec(Folder.open(domain.path)).words


@pytest.fixture(scope="module")
def taught(tmp_path_factory):
    with railway(tmp_path_factory.mktemp("railway"), SEEDS.items()) as domain:
        domain.build(yes=True, expand=0)
        yield domain


def test_only_what_the_answers_confirm_is_learned(taught):
    assert {(w.phrase, w.table, w.column, w.above) for w in words_of(taught)} == LEARNED


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("What is the number of workers of Elm?", 3803),
        ("Which zone has the most workers?", "Birch"),
        ("How many busy stations lie in Elm?", 1),
        ("Which zone has the biggest station?", "Ash"),
        ("What is the biggest station in the zone with the lowest acres?", "Edge"),
        ("Which zones feed Cedar?", ["Ash", "Birch"]),
        ("Which zones does Cedar feed?", ["Elm"]),
        ("Which zones feed zones that feed Elm?", ["Ash", "Birch"]),
        (
            "Which stations lie in zones that feed the zone with the most staff?",
            ["Arch", "Abbey", "Edge", "East"],
        ),
    ],
)
def test_answers(taught, question, answer):
    reply = taught.ask(question)
    assert reply.matches(answer), (reply.result, reply.action)


@pytest.mark.parametrize(
    "question",
    [
        "What is the biggest zone?",
        "Which are the busy zones?",
        "How many closed stations are in Elm?",
        "What are the acres of Arch?",
        "Which zones do not feed Cedar?",
    ],
)
def test_a_word_is_not_stretched(taught, question):
    assert taught.ask(question).status == "gap"


def test_a_reply_says_how_a_learned_word_was_read(taught):
    findings = taught.ask("How many busy stations are there?").findings
    assert '"busy" was read as stations.riders above 5,000.' in findings


def test_the_report_and_a_diff_show_the_words(taught):
    report = (taught.path / "generated/SPEC.md").read_text()
    assert "| biggest | ranks by stations.riders | What is the biggest station in Ash? |" in report
    spec = built_spec(Folder.open(taught.path))
    raised = spec.but(words=[w.but(above=6000) if w.above else w for w in spec.words])
    assert [(change.message, change.breaking) for change in diff(spec, raised)] == [
        ('It no longer holds that "busy" means stations.riders above 5,000.', True),
        ('It was learned that "busy" means stations.riders above 6,000.', False),
    ]


def test_no_threshold_is_fitted_to_a_hidden_column(tmp_path):
    write_files(tmp_path, {"domain.yaml": "privacy: {hide_values: [stations.riders]}"})
    with railway(tmp_path, [seed for seed in SEEDS.items() if "busy" in seed[0]]) as domain:
        domain.build(yes=True, expand=0)
        assert words_of(domain) == []


@pytest.mark.slow
def test_a_reviewer_sees_each_word_and_a_rejection_lasts(taught, tmp_path):
    seen = []

    def reviewer(review, submit):
        seen.extend(item for item in review.items if item.kind == "word")
        rejection = {"action": "reject", "reason": "Busy is a matter of platforms."}
        decisions = review.approve_all()
        submit(
            [d.but(**rejection) if d.item.startswith("word:busy") else d for d in decisions], "me"
        )

    backwards = list(SEEDS.items())[::-1]
    with railway(tmp_path, backwards) as domain:
        domain.build(expand=0, reviewer=reviewer)
        (busy,) = (item for item in seen if item.id == "word:busy.stations.riders")
        assert busy.title == '"busy" means stations.riders above 5,000'
        assert "As in: Which are the busy stations in Ash?" in busy.about
        assert busy.notes[-1].startswith("If rejected: It is not learned again.")
        others = [word for word in words_of(taught) if word.phrase != "busy"]
        assert words_of(domain) == others, "the order of the seeds changed what was learned"

        railway(tmp_path, [*backwards, ("Which are the busy stations in Elm?", ["Edge"])])
        domain.build(expand=0, reviewer=reviewer)
        assert len(seen) == len(LEARNED)
        assert words_of(domain) == others
        assert domain.ask("How many busy stations are there?").status == "gap"

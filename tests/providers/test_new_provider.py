"""A new kind of component takes one provider and its registration."""

import json

import pytest
from support import cli, write_files
from support.extending import extended

TOY = """
from specgen.engine.provider import Provider
from specgen.records import Record
from specgen.spec.columns import Parameter
from specgen.spec.components import Controller
from specgen.spec.implementations import Other


class Multiple(Record):
    factor: int
    origin: str


class MultipleProvider(Provider):
    kind = "multiple"

    def declared(self, spec, reserved):
        for line in (self.folder.root / "docs/multiples.txt").read_text().splitlines():
            name, factor = line.split()
            yield Controller(
                kind="controller",
                name=name,
                definition="A multiple of a number.",
                inputs=[Parameter(name="given", type="integer")],
                output=Parameter(name="result", type="integer"),
                implementation=Other(kind=self.kind, factor=int(factor), origin="multiples.txt"),
            )

    def is_ready(self, component):
        return component.name != "pending"

    def has_effect(self, component):
        return component.name == "destructive"

    def call(self, component, arguments, caller):
        return arguments[0] * component.implementation.read_as(Multiple).factor
"""
LIST = "PROVIDERS: list[type[Provider]] = ["
REGISTERED = f"from specgen.providers.multiple import MultipleProvider\n{LIST}MultipleProvider,"
SEED = {"question": "What is triple 14?", "plan": "triple(14, Answer)", "answer": 42}


@pytest.fixture(scope="module")
def specgen(tmp_path_factory):
    root = tmp_path_factory.mktemp("toy")
    new_files = {"specgen/providers/multiple.py": TOY}
    env = extended(root, new_files, {"specgen/providers/registry.py": (LIST, REGISTERED)})
    files = {
        "docs/multiples.txt": "triple 3\npending 2\ndestructive 0\n",
        "questions.jsonl": json.dumps(SEED),
    }
    domain = write_files(root / "domain", files)

    def specgen(command, *arguments):
        return cli(command, domain, *arguments, env=env)

    specgen.domain = domain
    build = specgen("build", "--yes", "--expand", "0")
    assert build.returncode == 0, build.stderr
    return specgen


def test_it_is_declared_approved_and_answers(specgen):
    assert json.loads(specgen("ask", "What is triple 5?", "--json").stdout)["rows"] == [[15]]
    assert (
        "{kind: multiple, factor: 3, origin: multiples.txt}"
        in (specgen.domain / "spec.yaml").read_text()
    )


def test_a_plan_waits_for_what_is_not_ready_and_may_have_no_effect(specgen):
    plans = ["pending(1, Answer)", "destructive(1, Answer)"]
    file = specgen.domain.parent / "plans.jsonl"
    file.write_text("\n".join(json.dumps({"plan": plan}) for plan in plans))
    waiting, refused = map(json.loads, specgen("run", "--file", file, "--json").stdout.splitlines())
    assert (waiting["status"], waiting["gaps"]) == ("gap", ["pending is not ready."])
    assert refused["status"] != "answered"
    assert "effect" in refused["result"]


def test_the_report_and_the_graph_say_where_it_comes_from(specgen):
    report = next(specgen.domain.rglob("SPEC.md"))
    assert "Served by the multiple provider, from multiples.txt." in report.read_text()
    assert "multiples.txt" in report.with_name("mvc.dot").read_text()


def test_without_its_provider_the_kind_is_named(specgen):
    done = cli("run", specgen.domain, "triple(1, Answer)")
    assert done.returncode == 2
    assert "unknown kind 'multiple'" in done.stderr

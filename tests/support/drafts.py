"""A small domain whose drafts are made directly, as a careless planner might have left them."""

from contextlib import contextmanager

from support import write_files

from specgen.data.catalog import open_catalog
from specgen.emit.library import render_library
from specgen.planning.bench import Bench
from specgen.project.folder import Folder
from specgen.project.templates import Templates
from specgen.spec.columns import Parameter
from specgen.spec.components import Controller
from specgen.spec.implementations import clause_or_skeleton
from specgen.spec.migrations import FORMAT
from specgen.spec.questions import Question
from specgen.spec.spec import Spec
from specgen.text.names import question_id
from specgen.workflow.inputs.reconcile import with_views
from specgen.workflow.minimize.rewriter import Rewriter
from specgen.workflow.question_status import with_outcome

DATA = {
    "data/payments.csv": "payment_id,merchant,country,amount,fraud\n"
    + "".join(
        f"{n},{['Ash', 'Birch', 'Cedar'][n % 3]},{['FR', 'NL'][n % 7 % 2]},{n * n % 97 + 3},"
        f"{str(n % 5 == 0).lower()}\n"
        for n in range(1, 41)
    ),
    "data/merchants.csv": "merchant,sector,tariff\nAsh,food,2\nBirch,food,3\nCedar,tools,5\n",
}
BY_COUNT = "where(count, [fraud, true]) / count"
BY_VALUE = "where(sum(amount), [fraud, true]) / sum(amount)"


def controller(name, body, definition="A figure.", **more):
    """From `Rows` to `Out`. With no body it is a skeleton."""
    fields = {
        "inputs": [Parameter(name="rows", type="table")],
        "output": Parameter(name="out", type="table"),
        "implementation": clause_or_skeleton(f"{name}(Rows, Out) :- {body}." if body else ""),
    }
    return Controller(kind="controller", name=name, definition=definition, **fields | more)


def rate(name, group, formula=BY_COUNT, column="fraud_rate"):
    body = f"summarize(Rows, [{group}], [{column} = {formula}], Out)"
    return controller(name, body, f"The share of fraud for each {group}.")


class Drafts:
    def __init__(self, bench, models):
        self.bench = bench
        self.empty = Spec(format=FORMAT, name="drafts").with_components(
            *(model.but(declared="data") for model in models)
        )
        self.rewriter = Rewriter(bench, self.empty)

    def of(self, components, plans):
        """`plans` maps each seed's text to its plan."""
        spec = with_views(self.empty)
        for component in components:
            is_clause = isinstance(component, Controller)
            spec = spec.with_components(
                self.bench.defined(spec, component) if is_clause else component
            )
        for text, plan in plans.items():
            seed = Question(id=question_id(text), text=text, origin="seed", status="gap")
            planned = with_outcome(seed, self.bench.run(spec, plan)).but(planner="model")
            assert planned.status != "gap" and not planned.gaps, (plan, planned.gaps)
            spec = spec.with_questions(planned)
        return spec

    def results(self, spec):
        """Each question's rows, or None where its plan fails."""
        outcomes = {question.id: self.bench.run(spec, question.plan) for question in spec.questions}
        return {key: outcome.result and outcome.result.rows for key, outcome in outcomes.items()}


@contextmanager
def drafts_in(root):
    folder = Folder.open(write_files(root, DATA))
    catalog, templates = open_catalog(folder), Templates(folder.templates)
    bench = Bench(folder, catalog, lambda spec: render_library(spec, templates))
    try:
        yield Drafts(bench, catalog.models)
    finally:
        bench.close()

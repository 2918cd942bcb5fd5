"""A theory as controllers: what it declares to a build, and what a plan gets from each."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace

from specgen.diagnostics import SpecgenError
from specgen.norms.logic.language import (
    NUMERIC,
    arguments,
    atom_of,
    in_mode,
    is_negative,
    name_of,
    show,
)
from specgen.norms.logic.reasoner import Reasoner
from specgen.norms.logic.rows import evaluate_rows, row_facts, row_sort
from specgen.norms.logic.theory import ANY, TODAY, Predicate, Theory
from specgen.norms.logic.theory_files import open_approved, open_theory, theory_file, theory_names
from specgen.norms.logic.wording import phrase, read_back
from specgen.project.approved_theories import BROKEN_THEORY
from specgen.project.folder import Folder
from specgen.spec.columns import Column, Parameter
from specgen.spec.components import Controller
from specgen.spec.implementations import Norm
from specgen.spec.interfaces import is_reserved
from specgen.spec.spec import Spec
from specgen.spec.terms import Compound, Term, Var, map_leaves, variables
from specgen.spec.value_types import ValueType
from specgen.text.names import identifier, unused

_VERBS = {
    ("o", False): "must",
    ("o", True): "must_not",
    ("p", False): "may",
    ("p", True): "need_not",
}
_RULE_COLUMNS = ("rule", "citation", "english")


def declared_by_theories(folder: Folder, spec: Spec, reserved: Collection[str]) -> list[Controller]:
    declared: list[Controller] = []
    taken = {*(c.name for c in spec.components), *(model.table for model in spec.models)}
    with Reasoner() as reasoner:
        for name in theory_names(folder):
            try:
                for controller in controllers_of(open_theory(folder, reasoner, name)):
                    if controller.name in taken or is_reserved(controller.name, reserved):
                        hint = "Give it another with controller(NAME, QUERY)."
                        message = f"the name {controller.name} is taken."
                        raise SpecgenError(BROKEN_THEORY, message, hint=hint)
                    taken.add(controller.name)
                    declared.append(controller)
            except SpecgenError as error:
                where = error.diagnostic.where or str(theory_file(folder, name))
                raise SpecgenError.of(
                    replace(error.diagnostic, code=BROKEN_THEORY, where=where)
                ) from None
    return declared


def controllers_of(theory: Theory) -> list[Controller]:
    """Those that it marks, or else one for each duty and permission that is about one entity.

    A theory with none of either gets one that lists its rules, so that it too is reviewed.
    """
    marked: dict[str, Term] = {}
    for _, (name, query) in theory.parts("controller"):
        if name_of(name) in marked:
            raise SpecgenError("bad-clause", f"the controller {name_of(name)} is declared twice.")
        marked[name_of(name)] = query
    queries = marked or _heads(theory)
    source = theory.source.file if theory.source else ""
    norm = Norm(theory=theory.name, source=source, digest=theory.digest, one_of=len(queries) or 1)
    declared = [_deciding(theory, norm, name, query) for name, query in queries.items()]
    return declared or [_listing(theory, norm)]


def call_controller(
    folder: Folder, controller: Controller, rows: Sequence[Mapping[str, object]]
) -> list[Mapping[str, object]]:
    norm = controller.norm
    assert norm
    with Reasoner(folder.settings.limits.seconds) as reasoner:
        theory = open_approved(folder, reasoner, norm)
        if not norm.query:
            rules = ((r.id, theory.cite(r.id), read_back(theory, r)) for r in theory.rules)
            return [dict(zip(_RULE_COLUMNS, rule, strict=True)) for rule in rules]
        facts = [{c.name: row.get(c.name) for c in norm.facts} for row in rows]
        values = evaluate_rows(reasoner, theory, norm.query, facts)
    added = controller.output.columns[0].name
    return [{**row, added: value} for row, value in zip(rows, values, strict=True)]


def _heads(theory: Theory) -> dict[str, Term]:
    names: dict[str, str] = {}
    queries: dict[str, Term] = {}
    for rule in (r for r in theory.rules if r.mode != "c" and r.kind != "defeater"):
        query, atom = in_mode(rule.mode, rule.head), atom_of(rule.head)
        shape = show(map_leaves(query, lambda leaf: Var("_") if isinstance(leaf, Var) else leaf))
        if shape not in names and _is_about_a_row(theory, query):
            constants = [show(part) for part in arguments(atom) if not isinstance(part, Var)]
            words = [_VERBS[rule.mode, is_negative(rule.head)], name_of(atom), *constants]
            names[shape] = unused(identifier(" ".join(words)), queries)
            queries[names[shape]] = query
    return queries


def _is_about_a_row(theory: Theory, query: Term) -> bool:
    return len(variables(query)) == 1 and row_sort(theory, query) not in NUMERIC


def _deciding(theory: Theory, norm: Norm, name: str, query: Term) -> Controller:
    if name != identifier(name) or not _is_about_a_row(theory, query):
        message = f"{name} needs a name in snake_case, and a query about one entity."
        raise SpecgenError("bad-clause", message, hint="As in controller(must_pay, obl(pay(X))).")
    sort = row_sort(theory, query)
    noun = "row" if sort == ANY else sort
    tested = theory.tested_by(query)
    inputs = (found for found in row_facts(theory, sort).values() if found.name in tested)
    facts = [_column(theory, found, f"the {noun}") for found in inputs]
    claim = phrase(theory, map_leaves(query, lambda x: f"the {noun}" if isinstance(x, Var) else x))
    is_permission = isinstance(query, Compound) and query.name == "perm"
    weak = " What nothing forbids is permitted." * is_permission
    columns = ", ".join(f"{c.name} ({c.type}: {c.description})" for c in facts)
    reads = f" Its facts are these columns, where it has them: {columns}." * bool(facts)
    return Controller(
        kind="controller",
        name=name,
        definition=f"Whether {claim}, under {_title(theory)}.{weak}",
        inputs=[Parameter(name="rows", type="table", description=f"A row is one {noun}.{reads}")],
        output=Parameter(
            name="result",
            type="table",
            description="Null where it depends on a column or a value that is missing.",
            columns=[Column(name=name, type="boolean", nullable=True)],
            extends=True,
        ),
        implementation=norm.but(query=show(query), facts=facts),
    )


def _column(theory: Theory, predicate: Predicate, subject: str) -> Column:
    is_today = predicate.name == TODAY
    value_type: ValueType = "number" if predicate.has_number or is_today else "text"
    if len(predicate.sorts) == 1 and not is_today:
        value_type = "boolean"
    parts = ("N",) if is_today else (subject, "N")[: len(predicate.sorts)]
    reading = phrase(theory, Compound(predicate.name, parts))
    return Column(name=predicate.name, type=value_type, description=reading)


def _listing(theory: Theory, norm: Norm) -> Controller:
    columns = [Column(name=name, type="text") for name in _RULE_COLUMNS]
    return Controller(
        kind="controller",
        name=identifier(f"{theory.name} rules"),
        definition=f"The rules of {_title(theory)}, read back in English.",
        inputs=[],
        output=Parameter(name="rules", type="table", columns=columns),
        implementation=norm,
    )


def _title(theory: Theory) -> str:
    return theory.source.title if theory.source else f"the theory {theory.name}"

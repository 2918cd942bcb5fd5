"""Checking a guard before anyone reviews it. Nothing is looked up."""

from collections.abc import Iterator

from specgen.diagnostics import Diagnostic, SpecgenError, suggest
from specgen.engine.caller import Caller
from specgen.norms.guards.arguments import Arguments
from specgen.norms.guards.cases import failed_cases
from specgen.norms.guards.fact_plan import Runner, given_goals
from specgen.norms.guards.vocabulary import OpenGuard, open_guard
from specgen.norms.logic.checking import possible_defects
from specgen.norms.logic.language import arguments, atom_of, is_negative, name_of, show
from specgen.norms.logic.problems import raise_problems
from specgen.norms.logic.reasoner import Reasoner
from specgen.norms.logic.wording import read_back
from specgen.project.folder import Folder
from specgen.project.guard_files import file_digests
from specgen.spec.guards import Guard
from specgen.spec.plan import ANSWER, Plan
from specgen.spec.spec import Spec
from specgen.spec.terms import Term, Var, call

_ANY_SCOPE = "0"


def checked(folder: Folder, runner: Runner, reasoner: Reasoner, spec: Spec, guard: Guard) -> Guard:
    """The guard, with the files and components that it rests on. Raises SpecgenError."""
    opened = open_guard(folder, reasoner, guard)
    uses, plan_problems = _check_plan(folder, runner, spec, opened)
    defects = possible_defects(reasoner, opened.theory)
    problems = [
        *(Diagnostic("defective-theory", defect.message) for defect in defects),
        *_rule_problems(opened),
        *_question_problems(opened),
        *plan_problems,
    ]
    raise_problems(problems or list(failed_cases(reasoner, opened)))
    theory, definition = opened.theory, guard.definition
    paths = [
        guard.file,
        *([f"norms/{definition.theory}.pl"] if definition.theory else []),
        *([f"docs/{theory.source.file}"] if theory.source else []),
    ]
    rules = theory.rules_behind(opened.query)
    return guard.but(
        files=file_digests(folder.root, paths),
        uses=uses,
        enforces=sorted({p.line for rule in rules for p, _ in theory.quotes.get(rule.id, [])}),
        in_english=[f"{theory.cite(rule.id)}: {read_back(theory, rule)}" for rule in rules],
    )


def _rule_problems(opened: OpenGuard) -> Iterator[Diagnostic]:
    """A condition that can never hold would silently switch a prohibition off."""
    rules = opened.theory.rules_behind(opened.query)
    wanted = arguments(opened.query)[0]
    modes = ("o", "p") if name_of(opened.query) == "perm" else ("o",)
    proving = [rule for rule in rules if rule.kind != "defeater"]
    if _signed(wanted) not in {_signed(rule.head) for rule in proving if rule.mode in modes}:
        hint = "That nothing forbids an action is not enough: add a rule that allows it."
        yield Diagnostic("never-permitted", f"No rule concludes {show(opened.query)}.", hint=hint)
    concluded = {_signed(rule.head) for rule in proving if rule.mode == "c"}
    derived = {name_of(atom_of(rule.head)) for rule in rules if rule.mode == "c"}
    for rule in rules:
        for condition in rule.body:
            name, where = name_of(atom_of(condition)), f"rule {rule.id}"
            if found := opened.inputs.get(name):
                value = arguments(atom_of(condition))[bool(found.about) :]
                if is_negative(condition) and any(isinstance(part, Var) for part in value):
                    hint = "Take the value, and compare it."
                    yield Diagnostic("dead-rule", f"{show(condition)} never holds.", where, hint)
            elif name in derived and _signed(condition) not in concluded:
                hint = "What is not concluded does not hold, and nor does its opposite."
                yield Diagnostic("dead-rule", f"no rule concludes {show(condition)}.", where, hint)


def _signed(literal: Term) -> tuple[bool, str]:
    return is_negative(literal), name_of(atom_of(literal))


def _question_problems(opened: OpenGuard) -> Iterator[Diagnostic]:
    parameters = opened.guard.parameters
    for name, asked in opened.guard.definition.ask.items():
        found, where = opened.inputs[name], f"ask.{name}"
        if asked.argument and asked.argument not in parameters:
            message = f"the action has no argument {asked.argument}."
            yield Diagnostic("bad-fact", message, where, suggest(asked.argument, parameters))
        if asked.choices and found.type != "text":
            yield Diagnostic("bad-fact", "only a fact of text has choices.", where)
        elif asked.choices and (unlisted := set(map(str, found.named_values)) - {*asked.choices}):
            yield Diagnostic("bad-fact", f"the rules name {min(unlisted)}, not a choice.", where)


def _check_plan(
    folder: Folder, runner: Runner, spec: Spec, opened: OpenGuard
) -> tuple[list[str], list[Diagnostic]]:
    """The components that the plan reads, and its problems."""
    examples = Arguments(opened.guard.parameters, None)
    try:
        goals = given_goals(runner, opened, examples, _ANY_SCOPE, folder.settings.current_moment())
    except SpecgenError as error:
        return [], [error.diagnostic.at("plan")]
    places = [f"plan, goal {number}" for number in range(1, len(goals) + 1)]
    for table, names in opened.guard.definition.facts.items():
        for name in names:
            goals.append(call("project", Var(table), [_typed(opened, name)], Var("_")))
            places.append(f"the column {name} of {table}")
    # The checker reads every goal, and the run stops at the first.
    plan = Plan([call("member", Var("_"), []), *goals, call("=", ANSWER, [])])
    outcome = runner.run_unguarded(spec, plan, Caller(scope=_ANY_SCOPE))
    named = {f"goal {number}": place for number, place in enumerate(places, 2)}
    problems = []
    for problem in outcome.diagnostics:
        goal, _, inside = problem.where.partition(", ")
        located = Diagnostic(problem.code, problem.message, inside, problem.hint)
        problems.append(located.at(named.get(goal, goal)))
    for action in (c for c in spec.implemented if c.name in outcome.uses):
        if runner.engine.providers.of(action).has_effect(action):
            problems.append(Diagnostic("bad-guard", f"{action.name} is an action.", "plan"))
    return outcome.uses, problems


def _typed(opened: OpenGuard, name: str) -> Term:
    """A projection that the checker passes only if the column has the fact's type."""
    fact_type = opened.inputs[name].type if name in opened.inputs else "text"
    default = {"boolean": False, "number": 0}.get(fact_type)
    return call("=", name, call("coalesce", call("col", name), default))

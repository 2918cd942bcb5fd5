"""What a worker process does: load a library, then check and run plans against it."""

from collections.abc import Container, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace

from specgen.data.catalog import Catalog
from specgen.data.documents import Documents
from specgen.diagnostics import Diagnostic, PlanError, SpecgenError
from specgen.engine.checker import analysis
from specgen.engine.checker.checker import ANSWER, Checker
from specgen.engine.kernel.predicates import KERNEL
from specgen.engine.library import (
    Clause,
    Indicator,
    Library,
    as_goal,
    asserted_in,
    clauses_of,
    tabled_in,
    tidy_definition,
)
from specgen.engine.outcome import Fact, Outcome, Rows, no_scope
from specgen.engine.read_back import describe
from specgen.engine.team_tools import TeamTool, unwritten
from specgen.engine.tool_calls import Unwritten
from specgen.engine.worker.database import Database
from specgen.engine.worker.parse import as_goals, read_terms
from specgen.engine.worker.prolog import Bridge
from specgen.engine.worker.run import Run
from specgen.project.manifest import LIBRARY
from specgen.project.settings import Settings
from specgen.spec.components import Component, Controller, Model
from specgen.spec.terms import Term, call, from_json, write

_MEGABYTE = 2**20


class Session:
    def __init__(
        self,
        catalog: Catalog,
        tools: dict[str, TeamTool],
        settings: Settings,
        documents: Documents,
        scope: str | None,
    ) -> None:
        self._documents, self._scope = documents, scope
        self._tools, self._settings, self._limits = tools, settings, settings.limits
        self._database = Database(catalog, settings)
        self._bridge = Bridge()
        stack = self._limits.memory_mb * _MEGABYTE // 4
        allowed, self._system_names = self._bridge.request(call("start", stack))
        goals = filter(None, map(as_goal, map(from_json, allowed)))
        self._library = Library(built_ins={(g.name, len(g.args)): g.args for g in goals})

    def reserved_names(self) -> set[str]:
        return {*self._system_names, *(name for name, _ in (*KERNEL, *self._library.built_ins))}

    def read(self, text: str) -> list[Term]:
        return read_terms(self._bridge, text)[0]

    def tidy(self, controller: Controller) -> str:
        return tidy_definition(controller, self.read(controller.clause))

    def load(self, text: str, components: Sequence[Component], rules: dict[str, str]) -> None:
        """Load library.pl and the team's rules. Both are held to the allow-list, as plans are."""
        by_name = {component.name: component for component in components}
        library = replace(self._library, components=by_name)
        files = {LIBRARY: clauses_of(self._bridge.read(text))}
        tabled: list[Term] = []
        for path, source in rules.items():
            with _in_file(path):
                terms = self.read(source)
                files[path], tabled = clauses_of(terms), [*tabled, *tabled_in(terms)]
                _require_own(files[path], {*KERNEL, *filter(library.component, files[path])})
        # Where the team defines a fact or a domain itself, its own definition is the one.
        written = {indicator for path in rules for indicator in files[path]}
        files[LIBRARY] = {i: found for i, found in files[LIBRARY].items() if i not in written}
        clauses: dict[Indicator, list[Clause]] = {}
        for indicator, found in (entry for file in files.values() for entry in file.items()):
            clauses.setdefault(indicator, []).extend(found)
        self._library = replace(library, clauses=clauses)

        kinds: dict[Indicator, Term] = {
            i: "component" if library.component(i) else "rule" for i in clauses
        }
        kinds |= {
            indicator: call("kernel", operation.outputs) for indicator, operation in KERNEL.items()
        }
        predicates = [call("-", call("/", *indicator), kind) for indicator, kind in kinds.items()]
        self._bridge.request(call("declare", predicates, tabled))
        for path, file in files.items():
            with _in_file(path if path in rules else ""):
                self._bridge.request(
                    call("add", [c.term() for group in file.values() for c in group])
                )

    def check_definition(self, name: str) -> Controller:
        controller = self._library.components[name]
        assert isinstance(controller, Controller)
        checker = Checker(self._library, self._settings.current_date())
        columns = checker.check_definition(controller)
        if checker.diagnostics:
            raise PlanError.of(checker.diagnostics[0])
        uses = sorted(set(checker.uses_by_goal[0]) - {name})
        return controller.but(uses=uses, output=controller.output.but(columns=columns))

    def run(self, plan: str, most_rows: int, facts: Sequence[Fact]) -> Outcome:
        """Check a plan, and run it if it passes and needs nothing that is unwritten."""
        outcome = Outcome()
        self._database.begin_plan()
        try:
            terms, outcome.findings = read_terms(self._bridge, plan)
            goals = as_goals(terms)
            own = asserted_in(goals)
            self._check(goals, own, outcome)
            if outcome.is_checked and not outcome.waits_for:
                self._solve(goals, own, most_rows, facts, outcome)
        except PlanError as error:
            outcome.diagnostics.append(error.diagnostic)
        except Unwritten as skeleton:
            outcome.waits_for = [str(skeleton)]
        except (ValueError, OverflowError) as error:
            reason = str(error).split(";")[0]
            outcome.diagnostics.append(
                Diagnostic("bad-value", f"A value is out of range: {reason}.")
            )
        except RecursionError:
            outcome.diagnostics.append(Diagnostic("size-limit", "The plan is nested too deeply."))
        finally:
            outcome.sql = self._database.queries
            self._database.drop_stored()
        return outcome

    def _check(
        self, goals: list[Term], own: dict[Indicator, list[Clause]], outcome: Outcome
    ) -> None:
        library, components = self._library, self._library.components
        _require_own(own, {*KERNEL, *library.clauses, *library.built_ins})
        checker = Checker(
            replace(library, clauses={**library.clauses, **own}), self._settings.current_date()
        )
        checker.check_plan(goals)
        outcome.goals = [write(goal) for goal in goals]
        outcome.diagnostics, outcome.compared = checker.diagnostics, list(checker.compared)
        outcome.evaluation = analysis.evaluation(checker, asserts=bool(own))
        outcome.is_checked = not checker.diagnostics
        if outcome.is_checked:
            outcome.steps = [describe(goal, components) for goal in goals]
            outcome.uses = sorted({name for uses in checker.uses_by_goal for name in uses})
            outcome.flow = analysis.flow(goals, checker.uses_by_goal)
            outcome.formulas = analysis.formulas(goals)
            if checker.header_as_row:
                outcome.findings.append(
                    f"{checker.header_as_row} takes the table's header for a row."
                )
            outcome.waits_for = unwritten((components[name] for name in outcome.uses), self._tools)
            used = (components[name] for name in outcome.uses)
            if self._scope is None and (
                scoped := [c for c in used if isinstance(c, Model) and c.scope]
            ):
                raise no_scope(*scoped)

    def _solve(
        self,
        goals: list[Term],
        own: Iterable[Indicator],
        most_rows: int,
        facts: Sequence[Fact],
        outcome: Outcome,
    ) -> None:
        today = self._settings.current_date()
        run = Run(
            self._library.components,
            today,
            self._database,
            self._tools,
            self._limits,
            self._documents,
            facts,
            scope=self._scope,
        )
        most_solutions = self._limits.prolog_rows
        asserted = [call("/", *indicator) for indicator in own]
        solutions = self._bridge.request(
            call("run", goals, ANSWER, asserted, most_solutions + 1), run.handle
        )
        if len(solutions) > most_solutions:
            raise PlanError("row-limit", f"The plan has over {most_solutions:,} solutions.")
        result = run.answer([from_json(solution) for solution in solutions], most_rows)
        for chart, table, names in run.charts:
            outcome.charts.append((chart, _only(run.fetch(table, most_rows), names)))
        outcome.findings += run.findings
        outcome.compared = list(run.compared)
        if result.row_count > len(result.rows):
            cut = f"Only the first {len(result.rows):,} of {result.row_count:,} rows are listed."
            outcome.findings.append(cut)
        outcome.result = result


@contextmanager
def _in_file(path: str) -> Iterator[None]:
    """A fault in one of the team's files is bad input, and no plan's fault."""
    try:
        yield
    except PlanError as error:
        raise (SpecgenError if path else PlanError).of(error.diagnostic.at(path)) from None


def _require_own(defined: Iterable[Indicator], taken: Container[Indicator]) -> None:
    for name, arity in (indicator for indicator in defined if indicator in taken):
        raise PlanError(
            "refused", f"{name}/{arity} is already defined.", hint="Choose another name."
        )


def _only(table: Rows, names: list[str]) -> Rows:
    places = [table.columns.index(name) for name in names]
    rows = [[row[place] for place in places] for row in table.rows]
    return Rows(names, [table.types[place] for place in places], rows, table.row_count)

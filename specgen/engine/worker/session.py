"""What a worker process does: load a library, then check and run plans against it."""

from dataclasses import replace
from typing import Any

from specgen.data.catalog import Catalog
from specgen.data.caveats import Caveats
from specgen.data.documents import Documents
from specgen.diagnostics import Diagnostic, Note, PlanError
from specgen.engine import messages
from specgen.engine.caller import Caller
from specgen.engine.checker import analysis
from specgen.engine.checker.checker import Checker
from specgen.engine.kernel.predicates import KERNEL
from specgen.engine.kernel.proposals import proposed_steps, steps_as_rows
from specgen.engine.library import (
    Library,
    as_goal,
    asserted_in,
    require_undefined,
    tidy_definition,
)
from specgen.engine.outcome import MEANING_CODES, Outcome, Rows, no_scope, rows_cut
from specgen.engine.provider import NotReady, Providers
from specgen.engine.read_back import read_back, with_plain_definitions
from specgen.engine.worker.database import Database
from specgen.engine.worker.load import load_library
from specgen.engine.worker.parse import read_plan, read_terms
from specgen.engine.worker.prolog import Bridge
from specgen.engine.worker.run import Run
from specgen.project.folder import Folder
from specgen.spec.components import Controller
from specgen.spec.plan import ANSWER, Plan
from specgen.spec.terms import call, from_json
from specgen.telemetry.timings import take_timings

_MEGABYTE = 2**20


class Session:
    def __init__(
        self, folder: Folder, catalog: Catalog, providers: Providers, bridge: Bridge
    ) -> None:
        self._settings, self._limits = folder.settings, folder.settings.limits
        self._providers, self._documents = providers, Documents(folder)
        self._database = Database(catalog, folder.settings)
        hidden = folder.settings.privacy.hide_values
        self._caveats = Caveats(catalog.warnings, catalog.models, hidden)
        self._bridge = bridge
        stack = self._limits.memory_mb * _MEGABYTE // 4
        allowed, self._system_names = self._bridge.request(call("start", stack))
        goals = filter(None, map(as_goal, map(from_json, allowed)))
        self._library = Library(built_ins={(g.name, len(g.args)): g.args for g in goals})

    def handle(self, request: messages.Request[Any]) -> Any:
        match request:
            case messages.RunPlan():
                return self._run(request)
            case messages.Load():
                self._library = load_library(self._bridge, self._library, request)
                return None
            case messages.ReadPlan(text):
                return read_plan(self._bridge, text)[0]
            case messages.ReadTerms(text):
                return read_terms(self._bridge, text)[0]
            case messages.TidyClause(controller):
                clauses, _ = read_terms(self._bridge, controller.clause)
                return controller.with_clause(tidy_definition(controller, clauses))
            case messages.CheckDefinition(name):
                return self._check_definition(name)
            case messages.ReservedNames():
                own = (name for name, _ in (*KERNEL, *self._library.built_ins))
                return frozenset([*self._system_names, *own])
        raise TypeError(f"{request!r} is not a request that the worker knows.")

    def interrupt(self) -> None:
        """From another thread, end the query that is running."""
        self._database.interrupt()

    def _checker(self, library: Library) -> Checker:
        return Checker(library, self._providers, self._settings.current_date())

    def _check_definition(self, name: str) -> Controller:
        controller = self._library.components[name]
        assert isinstance(controller, Controller)
        checker = self._checker(self._library)
        columns = checker.check_definition(controller)
        if checker.diagnostics:
            raise PlanError.of(checker.diagnostics[0])
        uses = sorted(set(checker.uses_by_goal[0]) - {name})
        return controller.but(uses=uses, output=controller.output.but(columns=columns))

    def _run(self, request: messages.RunPlan) -> Outcome:
        """Check a plan, and run it if it passes and all that it needs is ready."""
        outcome, plan = Outcome(), request.plan
        self._database.begin_plan()
        try:
            if isinstance(plan, str):
                plan, outcome.findings = read_plan(self._bridge, plan)
            self._check(plan, request.caller, outcome)
            if outcome.is_checked and not outcome.waits_for:
                self._solve(request, outcome)
        except PlanError as error:
            outcome.diagnostics.append(error.diagnostic)
            if error.diagnostic.code in MEANING_CODES:  # a check that only the rows could settle
                outcome.is_checked, outcome.evaluation = False, 0.0
        except NotReady as component:
            outcome.waits_for = [str(component)]
        except (ValueError, OverflowError) as error:
            reason = str(error).split(";")[0]
            outcome.diagnostics.append(
                Diagnostic("bad-value", f"A value is out of range: {reason}.")
            )
        except RecursionError:
            outcome.diagnostics.append(Diagnostic("size-limit", "The plan is nested too deeply."))
        finally:
            outcome.sql = self._database.queries
            outcome.timings = take_timings()
            self._database.drop_stored()
        return outcome

    def _check(self, plan: Plan, caller: Caller, outcome: Outcome) -> None:
        library, goals = self._library, plan.goals
        asserted = asserted_in(goals)
        require_undefined(asserted, {*KERNEL, *library.clauses, *library.built_ins})
        checker = self._checker(replace(library, clauses={**library.clauses, **asserted}))
        checker.check_plan(goals)
        outcome.plan = plan
        outcome.diagnostics, outcome.compared = checker.diagnostics, list(checker.compared)
        outcome.evaluation = analysis.evaluation(checker, asserts=bool(asserted))
        outcome.is_checked = not checker.diagnostics
        if not outcome.is_checked:
            return
        outcome.uses = sorted({name for uses in checker.uses_by_goal for name in uses})
        outcome.steps = read_back(goals, with_plain_definitions(library, outcome.uses))
        outcome.flow = analysis.flow(goals, checker.uses_by_goal)
        outcome.formulas = analysis.formulas(goals)
        if built_in := checker.header_as_row:
            wording = "{built_in} takes the table's header for a row."
            outcome.findings.append(Note.of("header-as-row", wording, built_in=built_in))
        used = [library.components[name] for name in outcome.uses]
        outcome.waits_for = self._providers.unready(used)
        outcome.proposed = [] if any(c.is_action for c in used) else None
        scoped = [c for c in used if c.is_scoped]
        if scoped and caller.scope is None:
            raise no_scope(*scoped)

    def _solve(self, request: messages.RunPlan, outcome: Outcome) -> None:
        run = Run(
            self._library.components,
            self._settings.current_date(),
            self._providers,
            self._database,
            self._limits,
            self._documents,
            request.caller,
            self._caveats,
        )
        goals, most_rows, most_solutions = (
            outcome.plan.goals,
            request.most_rows,
            self._limits.prolog_rows,
        )
        asserted = [call("/", *indicator) for indicator in asserted_in(goals)]
        solutions = self._bridge.request(
            call("run", goals, ANSWER, asserted, most_solutions + 1), run.handle
        )
        if len(solutions) > most_solutions:
            raise PlanError("row-limit", f"The plan has over {most_solutions:,} solutions.")
        answers = [from_json(solution) for solution in solutions]
        if run.steps or outcome.proposed is not None:
            outcome.proposed = proposed_steps(run, answers)
            result = steps_as_rows(outcome.proposed)
        else:
            result = run.answer(answers, most_rows)
        for chart, table, names in run.charts:
            outcome.charts.append((chart, _only(run.fetch(table, most_rows), names)))
        outcome.findings += run.findings
        outcome.compared = list(run.compared)
        if result.row_count > len(result.rows):
            outcome.findings.append(rows_cut(len(result.rows), result.row_count))
        outcome.result = result


def _only(table: Rows, names: list[str]) -> Rows:
    places = [table.columns.index(name) for name in names]
    rows = [[row[place] for place in places] for row in table.rows]
    return Rows(names, [table.types[place] for place in places], rows, table.row_count)

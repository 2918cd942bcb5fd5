"""Loading library.pl and the team's rules into Prolog."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from specgen.diagnostics import PlanError, SpecgenError
from specgen.engine import messages
from specgen.engine.kernel.predicates import KERNEL
from specgen.engine.library import (
    Clause,
    Indicator,
    Library,
    clauses_of,
    require_undefined,
    tabled_in,
)
from specgen.engine.worker.parse import read_terms
from specgen.engine.worker.prolog import Bridge
from specgen.project.manifest import LIBRARY
from specgen.spec.terms import Term, call


def load_library(bridge: Bridge, old: Library, request: messages.Load) -> Library:
    """Both are held to the allow-list, as plans are."""
    rules = request.rules
    by_name = {component.name: component for component in request.components}
    library = replace(old, components=by_name)
    files = {LIBRARY: clauses_of(bridge.read(request.library))}
    tabled: list[Term] = []
    for path, source in rules.items():
        with _in_file(path):
            terms = read_terms(bridge, source)[0]
            files[path], tabled = clauses_of(terms), [*tabled, *tabled_in(terms)]
            require_undefined(files[path], {*KERNEL, *filter(library.component, files[path])})
    # Where the team defines a fact or a domain itself, its own definition is the one.
    written = {indicator for path in rules for indicator in files[path]}
    files[LIBRARY] = {i: found for i, found in files[LIBRARY].items() if i not in written}
    clauses: dict[Indicator, list[Clause]] = {}
    for indicator, found in (entry for file in files.values() for entry in file.items()):
        clauses.setdefault(indicator, []).extend(found)

    kinds: dict[Indicator, Term] = {
        i: "component" if library.component(i) else "rule" for i in clauses
    }
    kinds |= {
        indicator: call("kernel", predicate.outputs) for indicator, predicate in KERNEL.items()
    }
    predicates = [call("-", call("/", *indicator), kind) for indicator, kind in kinds.items()]
    bridge.request(call("declare", predicates, tabled))
    for path, file in files.items():
        with _in_file(path if path in rules else ""):
            bridge.request(call("add", [c.term() for group in file.values() for c in group]))
    return replace(library, clauses=clauses)


@contextmanager
def _in_file(path: str) -> Iterator[None]:
    """An error in one of the team's files is bad input, and not an error in a plan."""
    try:
        yield
    except PlanError as error:
        raise (SpecgenError if path else PlanError).of(error.diagnostic.at(path)) from None

"""Replace a component by another that is the same but for names."""

from specgen.spec.components import Component, Controller, View
from specgen.spec.spec import Spec
from specgen.spec.terms import Compound
from specgen.spec.views import STANDARD_VIEWS
from specgen.workflow.minimize.goals import comparable, made_columns, numbered, rebuilt, substituted
from specgen.workflow.minimize.rewriter import Rewriter


def merge(spec: Spec, rewriter: Rewriter) -> Spec:
    """Merge duplicates. Skeletons have no body to compare, so only a reviewer merges those."""
    comparables: list[Component] = [*(c for c in spec.controllers if c.clause), *spec.views]
    first_with: dict[str, tuple[str, list[str]]] = {}
    for name in [c.name for c in sorted(comparables, key=lambda c: seniority(c, rewriter))]:
        twin = spec.component(name)
        assert twin is not None
        shape, columns = shape_of(twin, rewriter)
        first, its_columns = first_with.setdefault(shape, (name, columns))
        original = spec.component(first)
        if original and first != name and not rewriter.is_pinned(twin):
            renamed = dict(zip(columns, its_columns, strict=True))
            survivor = with_words_of(twin, original, rewriter)
            spec = rewriter.redirected(spec, twin, survivor, columns=renamed) or spec
    return spec


def seniority(component: Component, rewriter: Rewriter) -> tuple[bool, bool, bool, int, str]:
    """A sort key for duplicates: the better established one is kept, then the plainer name."""
    return (
        not rewriter.is_pinned(component),
        component.name not in STANDARD_VIEWS,
        not component.is_approved,
        len(component.name),
        component.name,
    )


def with_words_of(twin: Component, original: Component, rewriter: Rewriter) -> Component:
    if isinstance(twin, Controller) and isinstance(original, Controller):
        words = list(dict.fromkeys([*original.words, *twin.words]))
        return original if rewriter.is_pinned(original) else original.but(words=words)
    return original


def shape_of(component: Component, rewriter: Rewriter) -> tuple[str, list[str]]:
    """What it does, with no name of its own choosing, and the columns that it makes."""
    if isinstance(component, View):
        return str([component.chart, *(parameter.type for parameter in component.inputs)]), []
    assert isinstance(component, Controller)
    clauses = rebuilt(
        rewriter.terms(component.clause),
        lambda term: Compound("#", term.args) if term.name == component.name else term,
    )
    columns = made_columns(clauses)
    anonymous = substituted(clauses, {name: f"#{n}" for n, name in enumerate(columns)})
    return numbered(comparable(anonymous)), columns

"""Finding skeletons that seem to mean the same. Only a reviewer can merge them."""

from itertools import combinations

from specgen.planning.model.designer import Designer
from specgen.spec.components import Component, Controller
from specgen.spec.spec import Spec
from specgen.text.names import digest, wording
from specgen.workflow.minimize.merge import seniority
from specgen.workflow.minimize.rewriter import Rewriter


def merge_offers(spec: Spec, rewriter: Rewriter, model: Designer | None) -> list[list[str]]:
    """Pairs of skeletons, of which the first could give way to the second."""
    skeletons = sorted(
        (c for c in spec.controllers if c.is_skeleton and not c.is_action),
        key=lambda c: seniority(c, rewriter),
    )
    pairs = [
        (twin, original)
        for original, twin in combinations(skeletons, 2)
        if _signature(twin) == _signature(original) and not rewriter.is_pinned(twin)
        if not spec.rejection(merge_hash(twin, original))
    ]
    same = model.same(spec, pairs) if model and pairs else []
    offers: dict[str, str] = {}
    for twin, original in pairs:
        is_same = {twin.name, original.name} in map(set, same)
        is_same = is_same or wording(twin.definition) == wording(original.definition)
        is_free = twin.name not in offers and original.name not in offers
        if is_same and is_free and merged(spec, twin, original, rewriter):
            offers[twin.name] = original.name
    return [list(pair) for pair in offers.items()]


def merged(spec: Spec, twin: Component, original: Component, rewriter: Rewriter) -> Spec | None:
    """Merge the two, even if results change. None if a plan would fail or miss its known answer."""
    made = [[c.name for c in x.output.columns] if x.output else [] for x in (twin, original)]
    columns = dict(zip(*made, strict=False))
    return rewriter.redirected(spec, twin, original, columns=columns, may_differ=True)


def merge_hash(twin: Component, original: Component) -> str:
    return digest("merge", sorted([twin.content_hash, original.content_hash]))


def _signature(skeleton: Controller) -> object:
    inputs = [(parameter.type, parameter.table) for parameter in skeleton.inputs]
    output = skeleton.output
    return inputs, output.type, output.extends, [column.type for column in output.columns]

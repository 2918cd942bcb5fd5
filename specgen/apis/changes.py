"""Where the spec's operations are no longer as their services describe them."""

from collections.abc import Iterator, Mapping

from specgen.apis.catalog import OperationCatalog
from specgen.spec.components import Controller
from specgen.spec.implementations import Operation
from specgen.spec.reports.findings import Finding
from specgen.spec.spec import Spec
from specgen.text.english import listed

_PARTS = {
    "method": "method",
    "path": "path",
    "has_effect": "effect",
    "ownership": "ownership",
    "paging": "paging",
}


def changes(spec: Spec, approved: list[Controller], catalog: OperationCatalog) -> Iterator[Finding]:
    for old in approved:
        assert old.operation is not None
        new = catalog[old.name] if old.name in catalog else None  # noqa: SIM401
        if new is None or new.operation is None or new.operation.key != old.operation.key:
            message = f"The operation {old.name} is gone: {old.operation.api} no longer has it."
            yield Finding.on_component(spec, old.name, code="operation-removed", message=message)
        elif new.content_hash != old.content_hash:
            said = " ".join(_differences(old.operation, new.operation)) or "Its details differ."
            message = f"The operation {old.name} has changed since it was approved. {said}"
            yield Finding.on_component(spec, old.name, code="operation-changed", message=message)


def _differences(old: Operation, new: Operation) -> Iterator[str]:
    if parts := [word for key, word in _PARTS.items() if getattr(old, key) != getattr(new, key)]:
        yield f"It has another {listed(parts)}."
    yield from _compared("Parameters", *({a.name: a for a in o.arguments} for o in (old, new)))
    yield from _compared("Columns", *({s.name: s for s in o.slots} for o in (old, new)))


def _compared(what: str, old: Mapping[str, object], new: Mapping[str, object]) -> Iterator[str]:
    groups = {
        "removed": [name for name in old if name not in new],
        "added": [name for name in new if name not in old],
        "changed": [name for name in old if new.get(name, old[name]) != old[name]],
    }
    yield from (f"{what} {verb}: {', '.join(names)}." for verb, names in groups.items() if names)

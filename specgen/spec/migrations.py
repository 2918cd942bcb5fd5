"""Reading specs of earlier formats. Migrations are only ever appended.

Hashes are still taken of format 1, so that an upgrade reopens no approval.
"""

from typing import Any

FORMAT = 2


def upgraded(spec: Any) -> Any:
    """A stored spec's data, in the current format. What is malformed is left to validation."""
    if not isinstance(spec, dict) or spec.get("format") != 1:
        return spec
    components = spec.get("components", [])
    if isinstance(components, list):
        components = [tagged(c) if isinstance(c, dict) else c for c in components]
    return spec | {"format": 2, "components": components}


def tagged(component: dict[str, Any]) -> dict[str, Any]:
    """From format 1, where the field that was filled in told how a component was implemented.

    >>> tagged({"kind": "model", "source": "data/a.csv"})["implementation"]
    {'kind': 'table', 'source': 'data/a.csv'}
    """
    if component.get("kind") == "view" or "implementation" in component:
        return component
    rest = dict(component)
    source, clause, norm = (rest.pop(field, None) for field in ("source", "clause", "norm"))
    implementation = {"kind": "python"}
    if source:
        implementation = {"kind": "table", "source": source}
    elif clause:
        implementation = {"kind": "clause", "clause": clause}
    elif norm:
        implementation = {"kind": "norm", **norm} if isinstance(norm, dict) else norm
    return rest | {"implementation": implementation}


def untagged(component: dict[str, Any]) -> dict[str, Any]:
    """The inverse of `tagged`. A kind that format 1 did not have keeps its tag."""
    rest = dict(component)
    fields = dict(rest.pop("implementation", {"kind": "python"}))
    match fields.pop("kind"):
        case "table" | "clause" | "python":
            return rest | fields
        case "norm":
            return rest | {"norm": fields}
    return component

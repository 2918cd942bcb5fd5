"""spec.yaml: ordered, readable, and the same bytes for the same spec."""

from pathlib import Path
from typing import Any

from specgen.diagnostics import SpecgenError
from specgen.files.yaml_files import dump_yaml, load_yaml
from specgen.project.folder import Folder
from specgen.spec.migrations import FORMAT, untagged
from specgen.spec.spec import Spec
from specgen.text.names import digest

_HEADER = (
    "# The approved spec. `specgen build` writes it; an edit here is reviewed at the next build.\n"
)


def require_format(found: object, known: int, where: str) -> None:
    if isinstance(found, int) and found > known:
        raise SpecgenError(
            "newer-format",
            f"this is format {found}, and this specgen reads formats up to {known}.",
            where,
            "Upgrade specgen.",
        )


def read_spec(path: Path) -> Spec:
    document = load_yaml(path)
    if isinstance(document.data, dict):
        require_format(document.data.get("format"), FORMAT, document.where("format"))
    spec = document.validate(Spec)
    seeds = {seed.id for seed in spec.seeds}
    for index, question in enumerate(spec.questions):
        if question.origin == "expanded" and question.seed not in seeds:
            message = f"the seed {question.seed!r} of this question is not in the spec."
            raise SpecgenError("bad-value", message, document.where("questions", index))
    return spec


def built_spec(folder: Folder) -> Spec:
    if not folder.spec_file.exists():
        hint = f"Run: specgen build {folder.root}"
        raise SpecgenError(
            "not-built", "this domain has no approved spec yet.", str(folder.root), hint
        )
    return read_spec(folder.spec_file)


def spec_text(spec: Spec) -> str:
    data = _plain(spec)
    data["components"] = [_for_reading(component) for component in data.get("components", [])]
    return _HEADER + dump_yaml(data)


def spec_digest(spec: Spec) -> str:
    """Taken of format 1, so that what an earlier release generated is still known as current."""
    data: dict[str, Any] = _plain(spec) | {"format": 1}
    if "components" in data:
        data["components"] = [untagged(component) for component in data["components"]]
    return digest(data)


def _plain(spec: Spec) -> dict[str, Any]:
    return spec.model_dump(mode="json", exclude_defaults=True)


def _for_reading(component: dict[str, Any]) -> dict[str, Any]:
    rank = {"name": -2, "kind": -1, "implementation": 1}
    rank |= {"fragment": 2, "replaces": 2, "declared": 2, "approval": 3}
    return dict(sorted(component.items(), key=lambda entry: rank.get(entry[0], 0)))

"""Files that specgen writes once and the team then owns: a new domain, and a tool to fill in."""

import re
from pathlib import Path

from specgen.apis.openapi.description import read_document
from specgen.diagnostics import SpecgenError, suggest
from specgen.emit.python import render_skeleton
from specgen.project.folder import Folder
from specgen.project.storage import built_spec
from specgen.project.templates import Templates
from specgen.providers.python.discovery import find_tools
from specgen.resources import bundled
from specgen.text.names import identifier


def start_domain(root: Path, example: str | None, openapi: Path | None = None) -> None:
    if example is not None and openapi is not None:
        raise SpecgenError("bad-value", "Give an example or an OpenAPI file, and not both.")
    examples = sorted(path.name for path in bundled("seeds").iterdir() if path.is_dir())
    if example is not None and example not in examples:
        raise SpecgenError(
            "unknown-example", f"There is no example {example}.", hint=suggest(example, examples)
        )
    source = bundled("seeds") / example if example else bundled("templates") / "init"
    files = {path.relative_to(source): path.read_bytes() for path in Folder.open(source).files("")}
    files |= _api_files(root, openapi) if openapi else {}
    if root.is_file():
        raise SpecgenError("exists", "this is a file, not a folder.", str(root))
    for name in files:
        if (root / name).exists():
            raise SpecgenError(
                "exists", "this file is already there.", str(root / name), "Choose another folder."
            )
    # An example writes to the project's generated/. Its copy writes to its own.
    settings = Path("domain.yaml")
    files[settings] = re.sub(rb"(?m)^output:.*\n", b"", files[settings])
    for name, content in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_bytes(content)
    (root / "data").mkdir(exist_ok=True)


def _api_files(root: Path, description: Path) -> dict[Path, bytes]:
    """The settings for one service, and a copy of its description unless the domain has it."""
    read_document(description)
    # A file's usual name says nothing of its service.
    is_generic = identifier(description.stem).startswith(("openapi", "swagger"))
    api = identifier(root.resolve().name if is_generic else description.stem)
    copy = Path("apis", api + description.suffix.lower())
    templates = Templates(bundled("templates"))
    settings = templates.render("api_domain.yaml", api=api, file=copy.as_posix())
    files = {Path("domain.yaml"): settings.encode()}
    if (root / copy).resolve() != description.resolve():
        files[copy] = description.read_bytes()
    return files


def start_tool(folder: Folder, name: str) -> Path:
    spec = built_spec(folder)
    skeletons = {
        component.name: component for component in spec.components if component.is_skeleton
    }
    if name not in skeletons:
        hint = suggest(name, skeletons) or "The spec has none."
        raise SpecgenError("unknown-skeleton", f"There is no skeleton {name}.", hint=hint)
    written = find_tools(folder.tools).get(name)
    path = written.path if written else folder.tools / f"{name}.py"
    if path.exists():
        raise SpecgenError("exists", "this file is the team's, and is left as it is.", str(path))
    path.parent.mkdir(exist_ok=True)
    path.write_text(
        render_skeleton(skeletons[name], spec, Templates(folder.templates)), encoding="utf-8"
    )
    return path

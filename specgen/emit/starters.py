"""Files that specgen writes once and the team then owns: a new domain, and a tool to fill in."""

import re
from pathlib import Path

from specgen.diagnostics import SpecgenError, suggest
from specgen.emit.python import render_skeleton
from specgen.project.folder import Folder
from specgen.project.storage import built_spec
from specgen.project.templates import Templates
from specgen.providers.python.discovery import find_tools
from specgen.resources import bundled


def start_domain(root: Path, example: str | None) -> None:
    examples = sorted(path.name for path in bundled("seeds").iterdir() if path.is_dir())
    if example is not None and example not in examples:
        raise SpecgenError(
            "unknown-example", f"There is no example {example}.", hint=suggest(example, examples)
        )
    source = bundled("seeds") / example if example else bundled("templates") / "init"
    files = {path.relative_to(source): path.read_bytes() for path in Folder.open(source).files("")}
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

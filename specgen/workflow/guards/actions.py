"""The actions that a build guards, their arguments, and the policies that govern them."""

from fnmatch import fnmatchcase
from pathlib import PurePosixPath
from typing import Any

from specgen.diagnostics import SpecgenError, suggest
from specgen.engine.client import Engine
from specgen.project.folder import Folder
from specgen.spec.components import Controller
from specgen.spec.guards import guard_file
from specgen.spec.plan import Plan
from specgen.spec.spec import Spec
from specgen.spec.terms import call
from specgen.spec.value_types import TYPES

_TEXT_FILES = (".md", ".txt")


def actions_of(spec: Spec, engine: Engine) -> list[Controller]:
    return [c for c in spec.controllers if engine.providers.of(c).has_effect(c)]


def parameters_of(action: Controller) -> dict[str, Any]:
    """The JSON Schema of each argument."""
    if action.operation:
        return {argument.name: argument.accepts for argument in action.operation.arguments}
    return {parameter.name: TYPES[parameter.type].json_schema for parameter in action.inputs}


def with_named_actions(spec: Spec, folder: Folder, engine: Engine) -> Spec:
    """The spec with the operations that a file in guards/ or the setting `policies` names."""
    files = {path.stem: path for path in folder.files("guards")}
    known = {action.name for action in actions_of(spec, engine)}
    if folder.settings.apis:
        catalog = engine.operations(spec)
        operations = ((name, catalog[name].operation) for name in catalog)
        offered = [name for name, operation in operations if operation and operation.has_effect]
        named = [name for name in offered if name in files or required_policies(folder, name)]
        spec = engine.with_operations(spec, Plan(map(call, named)))
        known.update(offered)
    rejected = {r.subject for r in spec.rejections if r.kind == "component"}
    for name, path in files.items():
        if path != folder.root / guard_file(name):
            message = "a guard's file is guards/ACTION.yaml."
            raise SpecgenError("bad-guard", message, str(path))
        if name not in known | rejected:
            message = f"there is no action {name}."
            raise SpecgenError("bad-guard", message, str(path), suggest(name, known))
    for file, patterns in folder.settings.policies.items():
        for pattern in patterns:
            if not any(fnmatchcase(name, pattern) for name in known | rejected):
                message = f"policies gives {file} the action {pattern}, and there is none."
                where = str(folder.settings_file)
                raise SpecgenError("bad-guard", message, where, suggest(pattern, known))
    return spec


def required_policies(folder: Folder, action: str) -> list[str]:
    """The files of docs/ that the team says govern an action. It then must have a guard."""
    return [
        file.removeprefix("docs/")
        for file, patterns in folder.settings.policies.items()
        if any(fnmatchcase(action, pattern) for pattern in patterns)
    ]


def policies_of(folder: Folder, action: str) -> list[str]:
    """With no setting, any text in docs/ that is named as a policy may govern an action."""
    if folder.settings.policies:
        return required_policies(folder, action)
    docs = folder.root / "docs"
    paths = (PurePosixPath(path.relative_to(docs)) for path in folder.files("docs"))
    return [str(p) for p in paths if "polic" in str(p).lower() and p.suffix.lower() in _TEXT_FILES]

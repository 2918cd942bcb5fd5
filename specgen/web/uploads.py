"""What adding, replacing or removing a file changes. A change that breaks the domain is refused."""

import re
from pathlib import Path
from typing import Any, Literal, TypeAlias

from fastapi import UploadFile

from specgen.apis.catalog import Descriptions
from specgen.apis.openapi.description import read_document
from specgen.data.catalog import open_catalog
from specgen.data.readers.api_descriptions import is_api_description
from specgen.data.readers.formats import READERS
from specgen.data.schema.declarations import table_name
from specgen.diagnostics import SpecgenError
from specgen.files.text_files import read_text
from specgen.files.yaml_files import load_yaml
from specgen.project.edits import Changes, trial
from specgen.project.folder import Folder
from specgen.project.yaml_edits import with_entries
from specgen.spec.components import Model
from specgen.spec.migrations import FORMAT
from specgen.spec.spec import Spec
from specgen.text.names import identifier, unused
from specgen.web.drafts import require_readable

Kind: TypeAlias = Literal["data", "docs", "apis"]
"""The folder that a file belongs in."""
SUFFIXES: dict[Kind, tuple[str, ...]] = {
    "data": tuple(READERS),
    "docs": (".md", ".markdown", ".txt", ".rst"),
    "apis": (".json", ".yaml", ".yml"),
}
_NOUNS = {"data": "A table's file", "docs": "A document", "apis": "An API description"}


def plain_name(file: UploadFile) -> str:
    name = re.split(r"[/\\]", file.filename or "")[-1]
    if not re.fullmatch(r"[^\W_][\w .,()&+-]{0,100}", name):
        raise SpecgenError("bad-name", "Choose a file whose name has only letters and digits.")
    return name


def listing(folder: Folder) -> dict[str, Kind]:
    """The files that the pages may show or change, by their paths in the domain."""
    found: dict[str, Kind] = {
        path.relative_to(folder.root).as_posix(): kind
        for kind in SUFFIXES
        if kind != "apis"
        for path in folder.files(kind)
    }
    for file in (Path(api.openapi) for api in folder.settings.apis.values() if api.openapi):
        if not file.is_absolute() and ".." not in file.parts:
            found[file.as_posix()] = "apis"
    return found


def kind_of(folder: Folder, file: str) -> Kind:
    if kind := listing(folder).get(file):
        return kind
    raise SpecgenError("no-file", "this file is no longer there.", file)


def apis_in(folder: Folder, file: str) -> list[str]:
    return [name for name, api in folder.settings.apis.items() if Path(api.openapi) == Path(file)]


def tables_in(models: list[Model], file: str) -> list[Model]:
    return [model for model in models if re.match(rf"{re.escape(file)}($|[^\w.])", model.source)]


def with_upload(
    folder: Folder, kind: Kind, name: str, content: bytes, replaces: str, tables: dict[str, Any]
) -> Changes:
    """`tables` has the settings that the person has chosen so far. Raises AmbiguousColumn."""
    suffix = Path(name).suffix.lower()
    if suffix not in SUFFIXES[kind]:
        message = f"{_NOUNS[kind]} ends in one of: {', '.join(SUFFIXES[kind])}."
        raise SpecgenError("unsupported", message)
    if not content.strip():
        raise SpecgenError("empty", "this file is empty.", name)
    # A replacement takes the old name, by which plans and settings know it.
    file = Path(replaces).with_suffix(suffix).as_posix() if replaces else f"{kind}/{name}"
    if file != replaces and (folder.root / file).exists():
        message = "this file is already there, and is left as it is."
        raise SpecgenError("exists", message, name, "Open it to replace it.")
    changes: dict[str, bytes | None] = {replaces: None} if replaces else {}
    changes |= {file: content, **_settings(folder, kind, file, replaces, tables)}
    with trial(folder, changes) as after:
        _check(after, kind, file)
    return changes


def without_file(folder: Folder, file: str) -> Changes:
    changes: dict[str, bytes | None] = {file: None}
    if kind_of(folder, file) == "apis":
        return {**changes, **with_entries(folder, "apis", dict.fromkeys(apis_in(folder, file)))}
    try:
        require_readable(folder)
    except SpecgenError:
        return changes  # The domain is broken already, and this file may be the cause.
    tables = {table_name(Path(file).stem)} if kind_of(folder, file) == "data" else set()
    tables |= {model.table for model in tables_in(open_catalog(folder).models, file)}
    # A scope is kept, or the next file of that name would be open to everyone.
    gone = [name for name, t in folder.settings.tables.items() if name in tables and not t.scope]
    changes |= with_entries(folder, "tables", dict.fromkeys(gone))
    try:
        with trial(folder, changes) as after:
            require_readable(after)
    except SpecgenError as error:
        raise SpecgenError("in-use", f"{file} is still needed. Without it: {error}") from None
    return changes


def merged(old: Any, new: Any) -> Any:
    """
    >>> merged({"a": {"b": 1}}, {"a": {"c": 2}})
    {'a': {'b': 1, 'c': 2}}
    """
    if not (isinstance(old, dict) and isinstance(new, dict)):
        return new
    return old | {key: merged(old.get(key), value) for key, value in new.items()}


def _settings(
    folder: Folder, kind: Kind, file: str, replaces: str, tables: dict[str, Any]
) -> Changes:
    path = folder.settings_file
    written = (load_yaml(path).data if path.exists() else None) or {}
    if kind != "apis":
        old = written.get("tables") or {}
        return with_entries(folder, "tables", {t: merged(old.get(t), tables[t]) for t in tables})
    if replaces:
        moved = {api: written["apis"][api] | {"openapi": file} for api in apis_in(folder, replaces)}
        return with_entries(folder, "apis", moved)
    api = unused(identifier(Path(file).stem), folder.settings.apis)
    entry = {"openapi": file, "url_env": f"{api.upper()}_URL", "token_env": f"{api.upper()}_TOKEN"}
    return with_entries(folder, "apis", {api: entry})


def _check(folder: Folder, kind: Kind, file: str) -> None:
    path = folder.root / file
    if kind == "docs":
        read_text(path)
        require_readable(folder)
    elif kind == "apis":
        read_document(path)
        operations = Descriptions(folder, only="openapi").catalog(Spec(format=FORMAT, name=""), ())
        if not {api.name for api in operations.apis} & {*apis_in(folder, file)}:
            raise SpecgenError("bad-description", "none of its operations can be used.", file)
    elif is_api_description(path):
        message = "this describes an API, and holds no table."
        raise SpecgenError("unsupported", message, file, "Upload it as an API description.")
    else:
        require_readable(folder)
        if not tables_in(open_catalog(folder).models, file):
            raise SpecgenError("no-table", "this file holds no table.", file)

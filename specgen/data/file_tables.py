"""Finding the tables in the files of data/, and naming them."""

from collections import Counter
from collections.abc import Mapping
from contextlib import ExitStack

from specgen.data.notices import Notice, Warn, notice
from specgen.data.readers.api_descriptions import is_api_description
from specgen.data.readers.formats import READERS
from specgen.data.readers.parts import Part, database_errors
from specgen.data.readers.raw_rows import Stage
from specgen.data.schema.declarations import schema_files, table_name
from specgen.diagnostics import SpecgenError
from specgen.project.folder import Folder
from specgen.spec.components import Model

_NOT_TABLES = (".md", ".txt", ".wal", "-wal", "-shm", "-journal")


def file_tables(
    folder: Folder, stage: Stage, files: ExitStack, warn: Warn, approved: Mapping[str, Model]
) -> dict[str, Part]:
    """Each table by its name. Its file stays open until `files` is closed."""
    return _named(_parts(folder, stage, files, warn, approved))


def _parts(
    folder: Folder, stage: Stage, files: ExitStack, warn: Warn, approved: Mapping[str, Model]
) -> list[Part]:
    parts, schemas = [], schema_files(folder)
    for path in folder.files("data"):
        name = path.relative_to(folder.root).as_posix()
        if table_name(path.stem) not in approved and is_api_description(path):
            warn(notice("api-description", file=name, name=path.name))
        elif reader := READERS.get(path.suffix.lower()):
            notes: list[Notice] = []
            with database_errors(path):
                found = files.enter_context(reader(path, stage, notes.append))
            for note in notes if found else [*notes, notice("no-table")]:
                warn(note.at(name))
            parts += found
        elif path not in schemas and not path.name.lower().endswith(_NOT_TABLES):
            warn(notice("unknown-format", file=name))
    return parts


def _named(parts: list[Part]) -> dict[str, Part]:
    """Name each table. Where two would share a name, the file's name goes in front."""
    wanted = [table_name(part.name or part.path.stem) for part in parts]
    counts = Counter(wanted)
    tables: dict[str, Part] = {}
    for table, part in zip(wanted, parts, strict=True):
        if counts[table] > 1 and table_name(part.path.stem) != table:
            table = table_name(f"{part.path.stem} {part.name}")
        if table in tables:
            message = f"this and {tables[table].path} would both be the table {table}."
            raise SpecgenError("twin-table", message, str(part.path), "Rename one of them.")
        tables[table] = part
    return tables

"""Tables from SQL: the CREATE TABLE, ALTER TABLE and COMMENT statements of a schema or a dump."""

import logging
import re
from collections.abc import Iterable
from pathlib import Path

import sqlglot
from sqlglot import exp
from sqlglot.errors import SqlglotError

from specgen.data.notices import Warn, notice
from specgen.data.schema.sql_statements import depths, statements
from specgen.diagnostics import SpecgenError
from specgen.files.size_limits import COLUMNS, NESTING, STATEMENT
from specgen.project.table_settings import ColumnSettings, TableSettings
from specgen.spec.value_types import ValueType, list_of

_DIALECTS = ("postgres", "mysql", "sqlite", "tsql", "spark", "snowflake", "bigquery", "oracle")
# Only the statements that define tables are parsed, so the rest of a dump cannot get in the way.
_DEFINES = re.compile(
    r"(?is)CREATE\s+(\w+\s+){0,3}?TABLE\s|COMMENT\s+ON\s+(TABLE|COLUMN)\s"
    r"|CREATE\s+TYPE\s+\S+\s+AS\s+ENUM|ALTER\s+TABLE\s.*?\b(ADD|DROP\s+COLUMN|RENAME)\b"
)
_NOT_READ = re.compile(r"(?i)(INSERT|COPY)\b|CREATE\s+(\w+\s+){0,3}?VIEW\s")
# These say nothing of a table's columns or keys. Any other statement that is not read is named.
_IRRELEVANT = re.compile(
    r"(?is)(SET|USE|BEGIN|END|START|COMMIT|ROLLBACK|PRAGMA|GRANT|REVOKE|(UN)?LOCK|DROP|SELECT|IF"
    r"|DELETE|UPDATE|TRUNCATE|ANALYZE|VACUUM|PRINT|EXEC|EXECUTE|DELIMITER|DECLARE|RETURN|COMMENT)\b"
    r"|(CREATE|ALTER)\s+(\w+\s+){0,3}?(INDEX|SEQUENCE|SCHEMA|DATABASE|EXTENSION|FUNCTION|PROC"
    r"|PROCEDURE|TRIGGER|ROLE|USER|POLICY|VIEW|PRIVILEGES)\b"
    r"|ALTER\s.*?\b(OWNER\s+TO|(SET|DROP)\s+DEFAULT|(NO)?CHECK\s+CONSTRAINT|(EN|DIS)ABLE)\b"
)
_TYPES: dict[ValueType, str] = {
    "boolean": "BOOLEAN|BIT",
    "integer": r"U?(TINY|SMALL|MEDIUM|BIG)?(INT\d*|SERIAL)|YEAR",
    "number": r"U?(BIG)?DECIMAL\d*|U?DOUBLE|FLOAT|(SMALL)?MONEY",
    "date": r"DATE\d*",
    "timestamp": r"TIMESTAMP\w*|(SMALL)?DATETIME\d*",
    "time": "TIME(TZ)?",
}


def read_ddl(paths: list[Path], warn: Warn) -> dict[str, tuple[str, TableSettings]]:
    """Each table by the name that the SQL gives it, with the place where it is created."""
    schema = _Schema(warn)
    for path in paths:
        unread = []
        for where, text in statements(path):
            if _DEFINES.match(text):
                schema.apply(_parsed(text, where), where)
            elif _NOT_READ.match(text):
                unread.append(where)
            elif not _IRRELEVANT.match(text):
                warn(notice("unknown-statement", where, start=" ".join(text[:200].split()[:6])))
        if unread:
            warn(notice("rows-in-schema", unread[0]))
    return {name: (schema.places[name], table) for name, table in schema.tables.items()}


def _parsed(text: str, where: str) -> exp.Expr:
    STATEMENT.check(len(text), where)
    NESTING.check(max((depth for depth, _ in depths(text)), default=0), where)
    logger, problems = logging.getLogger("sqlglot"), []
    was_disabled, logger.disabled = logger.disabled, True  # it logs each dialect that gives up
    # In PostgreSQL, brackets and backticks are not quotes, and yet may parse.
    likely = ["mysql"] if "`" in text else ["tsql"] if re.search(r"\[[^\W\d]", text) else []
    try:
        for dialect in (*likely, *_DIALECTS):
            try:
                statement = sqlglot.parse_one(text, read=dialect)
            except (SqlglotError, ValueError, LookupError, TypeError, AttributeError) as error:
                problems.append(str(error).partition(". Line")[0].partition("\n")[0])
                continue
            if not isinstance(statement, exp.Command):
                return statement
    finally:
        logger.disabled = was_disabled
    if shorter := _without_options(text):
        return _parsed(shorter, where)
    if text[:5].upper() == "ALTER" or not problems:
        return exp.Command()
    raise SpecgenError("bad-sql", f"this SQL cannot be read: {problems[0]}.", where)


def _without_options(text: str) -> str:
    """A CREATE TABLE without the storage options after its columns, if it has any."""
    end = next((end for depth, end in depths(text) if not depth), len(text))
    return text[:end] if text[:6].upper() == "CREATE" and text[end:].strip() else ""


class _Schema:
    def __init__(self, warn: Warn) -> None:
        self.tables: dict[str, TableSettings] = {}
        self.places: dict[str, str] = {}
        self._enums: dict[str, list[str]] = {}
        self._warn = warn

    def apply(self, statement: exp.Expr, where: str) -> None:
        target = statement.this
        if isinstance(statement, exp.Create) and statement.kind == "TYPE":
            self._enums[target.name.lower()] = _literals(statement)
        elif isinstance(statement, exp.Create) and isinstance(target, exp.Schema) and target.this:
            self._create(statement, target, where)
        elif isinstance(statement, exp.Comment) and isinstance(target, exp.Column):
            self._change(
                _among(target.table, self.tables),
                target.name,
                description=statement.expression.name,
            )
        elif (
            isinstance(target, exp.Table)
            and (name := _among(target.name, self.tables)) in self.tables
        ):
            if isinstance(statement, exp.Comment):
                self.tables[name] = self.tables[name].but(description=statement.expression.name)
            for action in statement.args.get("actions") or []:
                if isinstance(action, exp.ColumnDef | exp.AddConstraint):
                    self._add(name, action, where)
                else:
                    self._warn(notice("ignored-change", where, table=name))
        else:
            self._warn(notice("ignored-statement", where))

    def _create(self, statement: exp.Create, schema: exp.Schema, where: str) -> None:
        name = schema.this.name
        if name in self.tables:
            message = f"the table {name} is also created at {self.places[name]}."
            raise SpecgenError("twin-table", message, where)
        COLUMNS.check(len(schema.expressions), where)
        comment = statement.find(exp.SchemaCommentProperty)
        self.tables[name] = TableSettings(description=comment.name if comment else "")
        self.places[name] = where
        # Spark lists the columns that partition a table after the others.
        partitions = statement.find(exp.PartitionedByProperty)
        parts = [*schema.expressions, *(partitions.find_all(exp.ColumnDef) if partitions else ())]
        for part in sorted(parts, key=lambda p: not isinstance(p, exp.ColumnDef | exp.Identifier)):
            self._add(name, part, where)

    def _add(self, table: str, part: exp.Expr, where: str) -> None:
        if isinstance(part, exp.ColumnDef | exp.Identifier):
            columns = self.tables[table].columns | {part.name: self._column(part)}
            self.tables[table] = self.tables[table].but(columns=columns)
            if part.find(exp.PrimaryKeyColumnConstraint):
                self.tables[table] = self.tables[table].but(key=[part.name])
        for key in part.find_all(exp.PrimaryKey):
            names = [_among(name, self.tables[table].columns) for name in _names(key.expressions)]
            self.tables[table] = self.tables[table].but(key=names)
        if isinstance(part, exp.Constraint) and part.find(exp.PrimaryKeyColumnConstraint):
            names = _names(list(part.find_all(exp.Ordered)))  # PRIMARY KEY CLUSTERED (a ASC)
            self.tables[table] = self.tables[table].but(key=names)
        for foreign in part.find_all(exp.ForeignKey):
            names, reference = _names(foreign.expressions), foreign.find(exp.Reference)
            if len(names) == 1 and reference:
                self._change(table, names[0], references=_target(reference))
            else:
                self._warn(notice("composite-reference", where))
        for unique in part.find_all(exp.UniqueColumnConstraint):
            if isinstance(unique.this, exp.Schema) and len(unique.this.expressions) == 1:
                self._change(table, *_names(unique.this.expressions), unique=True)
        for check in part.find_all(exp.CheckColumnConstraint):
            if isinstance(among := check.this.unnest(), exp.In):
                self._change(table, among.this.name, values=_literals(among))

    def _column(self, definition: exp.Expr) -> ColumnSettings:
        kind = definition.args.get("kind")
        comment = definition.find(exp.CommentColumnConstraint)
        reference = definition.find(exp.Reference)
        not_null = definition.find(exp.NotNullColumnConstraint)
        remarks = " ".join(text for node in definition.walk() for text in node.comments or [])
        named_type = kind.sql().rpartition(".")[2].strip('"').lower() if kind else ""
        is_enum = kind and kind.is_type("enum")
        return ColumnSettings(
            type=_value_type(kind) if kind else None,
            description=comment.name if comment else " ".join(remarks.split()),
            references=_target(reference) if reference else "",
            values=_literals(kind) if kind and is_enum else self._enums.get(named_type, []),
            unique=bool(definition.find(exp.UniqueColumnConstraint)),
            required=bool(not_null and not not_null.args.get("allow_null")),
        )

    def _change(self, table: str, column: str, **changes: object) -> None:
        columns = self.tables[table].columns if table in self.tables else {}
        if (name := _among(column, columns)) in columns:
            changed = columns | {name: columns[name].but(**changes)}
            self.tables[table] = self.tables[table].but(columns=changed)


def _value_type(kind: exp.Expr) -> ValueType:
    name = getattr(kind.this, "name", "")
    sizes = [size.name for size in kind.expressions]
    if name == "ARRAY":
        return list_of(_value_type(kind.expressions[0]) if sizes else "")
    if name == "TINYINT" and sizes == ["1"]:  # MySQL's boolean
        return "boolean"
    if name == "DECIMAL" and sizes and sizes[1:] in ([], ["0"]):
        return "integer"
    return next((found for found, names in _TYPES.items() if re.fullmatch(names, name)), "text")


def _among(name: str, known: Iterable[str]) -> str:
    """The known spelling of a name, since SQL ignores case."""
    return next((other for other in known if other.lower() == name.lower()), name)


def _names(nodes: list[exp.Expr]) -> list[str]:
    return [(node.find(exp.Identifier) or node).name for node in nodes]


def _literals(node: exp.Expr) -> list[str]:
    return [text.name for text in node.find_all(exp.Literal, bfs=False) if text.is_string]


def _target(reference: exp.Expr) -> str:
    table = reference.find(exp.Table)
    columns = _names(reference.this.expressions) if isinstance(reference.this, exp.Schema) else []
    return ".".join([table.name if table else "", *columns[:1]])

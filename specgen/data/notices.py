"""What a team should know about how its tables were read: codes and fields, and their wording."""

from collections.abc import Callable
from string import Template
from typing import TypeAlias

from specgen.project.table_settings import setting
from specgen.records import Record


def _set(text: str) -> str:
    return setting("$table", text)


_ROW = "row $line ($text)$more"
_HEADER = f"If that is wrong, set {_set('header_row: N')}."
_FOOTER = f"If that is wrong, set {_set('footer_rows: N')}."
_VERBATIM = f"To keep its text as it is, set {_set('columns: {$column: {verbatim: true}}')}."
_WORDINGS = {
    # Files
    "unknown-format": "$file is not loaded: tables are read from CSV, TSV, xlsx, JSON, Parquet,"
    " SQLite and DuckDB files.",
    "api-description": "$file describes an API, and is not loaded as a table. To plan with its"
    " operations, move it to apis/, and add to domain.yaml:"
    " `apis: {NAME: {openapi: apis/$name, url_env: NAME_URL}}`.",
    "no-table": "it holds no table.",
    "assumed-encoding": "it is read as Windows-1252."
    f" If that is wrong, set {_set('encoding: NAME')}.",
    "hidden-sheet": "the sheet $sheet is hidden, and is not loaded.",
    "views": "views are not loaded: $views.",
    "single-object": "it holds one object, which is read as one row."
    f" If it is keyed by id, set {_set('nested: tables')}.",
    "wrapped-records": "the rows are those of $key. Left out: $others.",
    # Nested records
    "nested-text": "$column holds nested lists or records, and is kept as JSON text.",
    "nested-copy": "$column is kept as JSON text beside the table of its records, since the spec"
    f" or domain.yaml names it. If only the spec does, {_set('nested: tables')} drops it.",
    "partly-nested": "$field is a list in some records and one object in others. Those objects are"
    " not in its table, but in columns such as $example.",
    "unjoined-child": "it is not joined to $table, which has no key of one column."
    f" Set {_set('nested: tables')} to give its rows numbers.",
    "merged-keys": "the keys $keys are read as the one column $column.",
    # Rows
    "title-row": f"{_ROW} is left out: the header is taken to be row $header. {_HEADER}",
    "header-rows": f"the header is taken to run from row $header to {_ROW}. {_HEADER}",
    "units-row": f"{_ROW} is left out, as a row of units.",
    "doubtful-header": f"{_ROW} is taken for the header, yet looks like data. {_HEADER}",
    "repeated-header": f"{_ROW} is left out, as a repeat of the header.",
    "total-row": f"{_ROW} is left out, as a total of other rows. {_FOOTER}",
    "doubtful-total": f"{_ROW} is kept as data, since it is no sum of several rows above it."
    f" {_FOOTER}",
    "possible-total": f"{_ROW} is kept as data, yet is the sum of the rows above it. {_FOOTER}",
    "footer-row": f"{_ROW} is left out, as a footer. {_FOOTER}",
    # Columns
    "no-heading": "a column has values and no heading, and is named $column.",
    "repeated-heading": "the heading $heading is repeated, and is named $column there.",
    "missing-marks": "$column is read as missing in $rows, for a mark such as $mark.",
    "kept-as-text": "$column is kept as text, because of values such as $value. Write its values"
    f" in one way, or if that stands for no value, set {_set('missing: [$value]')}.",
    "possible-dates": "$column is kept as numbers, which may be a spreadsheet's dates."
    f" If they are, set {_set('columns: {$column: date}')}.",
    "converted": "$columns $verb read as $reading."
    f" If that is wrong, give a type, as in {_set('columns: {$column: text}')}.",
    "missing-text": f"$column is read as missing in $rows, for a mark such as $mark. {_VERBATIM}",
    "possible-mark": "$column has $mark, which counts as a value."
    f" If it stands for none, set {_set('missing: [$mark]')}.",
    "merged-values": f"$column has $first and $second, which are both read as $first. {_VERBATIM}",
    "unfit-values": "$column was approved as $type, so it is read as missing in $cells, such as"
    f" $value. If that stands for no value, set {_set('missing: [$value]')}."
    " If the column is text now, give it that type under `columns`.",
    "lost-type": "$column was approved as $type, and is now text.",
    "merged-once": "in $column, a number that is merged over several rows is in the first alone."
    f" If it is each row's, set {_set('columns: {$column: {merged: repeated}}')}.",
    "merged-repeated": "in $column, a number that is merged over several rows is in each."
    f" To count it once, set {_set('columns: {$column: {merged: once}}')}.",
    "fractions": "$column is read as it was approved, with 25% as 0.25."
    f" To read it as 25, set {_set('columns: {$column: {percent: true}}')}.",
    "similar-values": "$column has $first and $second, which count as two values.",
    # Tables
    "no-data": "No file in data/ holds $tables, whose questions wait for it.",
    "no-rows": f"the table $table has no rows. To leave it out, set {_set('skip: true')}.",
    "false-key": "$columns does not tell its rows apart, so is no key.",
    "unknown-column": "$table has no column $column. $hint",
    "join-to-unknown": "$column is not joined to $target: there is no such column. $hint",
    "join-to-repeated": "$column is not joined to $target: that column is not unique.",
    "join-types": "$column is not joined to $target: one is $type and the other $target_type.",
    "rows-without-scope": "some rows have no $column, and so are in no one's scope.",
    "possible-scope": "$table has a column $column and no scope."
    f" If it needs one, set {_set('scope: $column')}.",
    "hidden-in-sample": "only the hidden values that are in its sample can get a stand-in.",
    # Columns of a source
    "column-not-granted": "$column is left out, since the account may not read it.",
    "doubtful-money": "$column is left out: it is money, and the account's own lc_monetary may"
    " move its decimal point. Reset that, or cast the column to numeric in a view.",
    "foreign-type": "$column is $kind, and is read as text that cannot be ordered."
    f" To order it as text, set {_set('columns: {$column: text}')}.",
    "as-seconds": "$column is an interval, and is read as seconds, with 30 days to a month.",
    "case-matters": "$column is citext, yet is compared here with its case.",
    "flattened": "$column has several dimensions, and is read as one flat list.",
    # SQL schemas
    "rows-in-schema": "rows and views are not read from SQL, only the tables' columns.",
    "ignored-change": "this change to $table is not applied.",
    "unknown-statement": "this statement is left out, since specgen does not know it: $start",
    "ignored-statement": "this statement is left out, since it lists no table's columns.",
    "composite-reference": "a foreign key of several columns is not made a join.",
}


class Notice(Record):
    """A warning about the data. Code branches on `code` and `fields`, and `str` words it."""

    code: str
    where: str = ""
    fields: dict[str, str] = {}
    table: str = ""
    columns: list[str] = []
    """The columns of `table` that it is about. With none, it is about the table's rows."""
    spellings: dict[str, str | None] = {}
    """Texts in those columns that are read as another text, or as missing."""

    def at(self, where: str) -> "Notice":
        return self.but(where=where)

    def __str__(self) -> str:
        text = Template(_WORDINGS[self.code]).substitute(self.fields).strip()
        return f"{self.where}: {text}" if self.where else text


Warn: TypeAlias = Callable[[Notice], None]


def notice(code: str, where: str = "", **fields: str) -> Notice:
    """
    >>> print(notice("hidden-sheet", "data/book.xlsx", sheet="Old"))
    data/book.xlsx: the sheet Old is hidden, and is not loaded.
    """
    columns = [fields["column"]] if "column" in fields else []
    return Notice(code=code, where=where, fields=fields, columns=columns)

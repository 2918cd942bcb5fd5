"""What a reply says about how the cells that it read were read. The build's notices drive it."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from string import Template

from specgen.data.notices import Notice
from specgen.diagnostics import Note
from specgen.spec.components import Model

HOW_DATA_WAS_READ = "how-data-was-read"
_WORDINGS = {
    "single-object": "The file of $table holds one object, which is read as one row.",
    "partly-nested": "In $table, a $field that is one object and not a list is in no child table.",
    "total-row": "Row $line of $table ($text)$more is left out, as a summary of other rows.",
    "doubtful-total": "Row $line of $table ($text)$more counts as data, yet may be a summary.",
    "possible-total": "Row $line of $table ($text) counts as data, yet is the sum of the others.",
    "missing-marks": "$column is read as missing in $rows, for a mark such as $mark.",
    "missing-text": "$column is read as missing in $rows, for a mark such as $mark.",
    "possible-mark": "$column has $mark, which counts as a value.",
    "unfit-values": "$column is read as missing in $cells that it cannot hold, such as $value.",
    "lost-type": "$column was approved as $type, and is now text.",
    "kept-as-text": "$column is text, because of values such as $value, and is compared as text.",
    "converted": "$column is read as $reading.",
    "merged-values": "In $column, spellings such as $second are read as $first.",
    "similar-values": "$column has $first and $second, which count as two values.",
    "merged-keys": "$column is read from the keys $keys.",
    "merged-once": "In $column, a number that is merged over several rows counts once.",
    "merged-repeated": "In $column, a number that is merged over several rows counts in each.",
    "fractions": "In $column, 25% is read as 0.25.",
    "nested-text": "$column holds nested lists or records as one text for each row.",
    "nested-copy": "$column holds nested records as one text for each row of $table.",
    "foreign-type": "$column is $kind in its source, and is matched here as text.",
    "as-seconds": "$column is in seconds, with 30 days to a month.",
    "case-matters": "$column ignores case in its source, yet is compared here with its case.",
    "flattened": "$column has several dimensions, and is read as one flat list.",
}
# The values and counts of a notice may be another scope's, or hidden.
_PRIVATE = "$subject has cells or rows that were not read as they are written. A build lists them."
_ROW_FIELDS = {"text", "rows", "mark", "cells", "value", "first"}


class Caveats:
    def __init__(
        self, notices: Sequence[Notice], models: Sequence[Model], hidden: Collection[str]
    ) -> None:
        self._scoped = {model.table for model in models if model.scope}
        self._hidden = {*hidden, *(f"{name.partition('.')[0]}." for name in hidden)}
        self._notices: dict[tuple[str, str], list[Notice]] = defaultdict(list)
        for found in (notice for notice in notices if notice.code in _WORDINGS):
            for column in found.columns or [""]:
                self._notices[found.table, column].append(found)

    def about(self, table: str, column: str = "") -> Iterator[Note]:
        """The notes on a column, or with none, on which rows the table has."""
        for found in self._notices.get((table, column), ()):
            is_private = table in self._scoped or f"{table}.{column}" in self._hidden
            is_withheld = is_private and found.fields.keys() & _ROW_FIELDS
            fields = found.fields | {"table": table, "column": column, "subject": column or table}
            text = Template(_PRIVATE if is_withheld else _WORDINGS[found.code]).substitute(fields)
            yield Note.of(HOW_DATA_WAS_READ, "{text}", text=text, table=table, column=column)

    def as_read(self, table: str, column: str, text: str) -> str | None:
        """What a cell with this text is read as, so that a filter that spells it still finds it."""
        for found in self._notices.get((table, column), ()):
            if text in found.spellings:
                return found.spellings[text]
        return text

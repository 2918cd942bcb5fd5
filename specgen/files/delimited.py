"""The rows of a CSV or TSV file, whatever its separator and encoding, one at a time."""

import csv
import io
import itertools
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Self, TextIO, TypeAlias

from specgen.diagnostics import SpecgenError
from specgen.files.encodings import not_text
from specgen.files.size_limits import ROW
from specgen.files.text_files import open_text
from specgen.text.spellings import numbers_in

Row: TypeAlias = tuple[int, list[str]]
"""A row's line number, and its cells without their outer spaces."""

# The comma comes last, since it also occurs in numbers and titles.
_SEPARATORS = "\t;|,"
_NO_SEPARATOR = "\x1f"
_SAMPLE_CHARACTERS = 100_000
_SAMPLE_ROWS = 50


@dataclass(frozen=True)
class Delimited:
    path: Path
    encoding: str
    separator: str
    has_sep_line: bool
    """Whether the first line names the separator, as Excel's `sep=;` does."""

    @classmethod
    def open(cls, path: Path, encoding: str = "", separator: str = "") -> Self:
        with open_text(path, encoding) as file:
            sample, encoding = file.read(_SAMPLE_CHARACTERS), file.encoding
        csv.field_size_limit(max(csv.field_size_limit(), ROW.most))
        named = re.match(r'"?sep=([^"\n])"?\n', sample)
        separator = separator or (named[1] if named else _separator(sample))
        return cls(path, encoding, separator, bool(named))

    def where(self, line: int) -> str:
        return f"{self.path}:{line}"

    def rows(self) -> Iterator[Row]:
        """Each row that is not blank."""
        with open_text(self.path, self.encoding) as file:
            reader = csv.reader(
                self._lines(file),
                delimiter=self.separator,
                skipinitialspace=self.separator != " ",
                strict=True,
            )
            line = 1
            try:
                for row in reader:
                    cells = list(map(str.strip, row))
                    if any(cells) and not (self.has_sep_line and line == 1):
                        yield line, cells
                    line = reader.line_num + 1
            except csv.Error as error:
                message = f"the quotes in this row do not pair up ({error})."
                raise SpecgenError("bad-row", message, self.where(line)) from None

    def _lines(self, file: TextIO) -> Iterator[str]:
        most = ROW.most
        for number in itertools.count(1):
            if not (line := file.readline(most + 1)):
                return
            if len(line) > most:
                raise ROW.exceeded(self.where(number))
            if "\0" in line:
                raise not_text(self.where(number))
            yield line


def _separator(sample: str) -> str:
    """The separator that splits the most rows into the same number of cells."""

    def fit(separator: str) -> int:
        rows = csv.reader(io.StringIO(sample), delimiter=separator, skipinitialspace=True)
        widths = Counter(map(len, itertools.islice(filter(None, rows), _SAMPLE_ROWS)))
        return max((count for width, count in widths.items() if width > 1), default=0)

    first, *others = sample.split("\n")[:_SAMPLE_ROWS]
    best = max(_SEPARATORS, key=fit)
    is_one_column = best not in first and any(others) and all(map(numbers_in, filter(None, others)))
    if is_one_column:
        return _NO_SEPARATOR
    return best if fit(best) else ","

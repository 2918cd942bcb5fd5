"""The rows of a CSV or TSV file, whatever its separator and encoding."""

import csv
import io
import itertools
import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from specgen.diagnostics import SpecgenError
from specgen.spec.files import read_text

_SEPARATORS = ",;\t|"
_SAMPLE_CHARACTERS = 100_000
_SAMPLE_ROWS = 50


def read_rows(path: Path) -> Iterator[tuple[int, list[str]]]:
    """Each row that is not blank, with its line number. Cells lose their outer spaces."""
    text = read_text(path)
    declared = re.match(r"sep=(.)\n", text)
    separator = declared[1] if declared else _separator(text[:_SAMPLE_CHARACTERS])
    csv.field_size_limit(max(csv.field_size_limit(), len(text)))
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True, strict=True)
    line = 1
    try:
        for row in reader:
            cells = [cell.strip() for cell in row]
            if any(cells) and not (declared and line == 1):
                yield line, cells
            line = reader.line_num + 1
    except csv.Error as error:
        message = f"the quotes in this row do not pair up ({error})."
        raise SpecgenError("bad-row", message, f"{path}:{line}") from None


def _separator(sample: str) -> str:
    """The separator that splits the most rows alike, the header among them."""

    def fit(separator: str) -> tuple[int, int]:
        rows = filter(None, csv.reader(io.StringIO(sample), delimiter=separator))
        widths = Counter(len(row) for row in itertools.islice(rows, _SAMPLE_ROWS))
        return max(((count, width) for width, count in widths.items() if width > 1), default=(0, 0))

    return max(_SEPARATORS, key=fit)

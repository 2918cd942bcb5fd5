"""Staging a file's untyped rows on disk, as the DuckDB view `raw`."""

import csv
import glob
import json
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from specgen.data.sql import Connection, literal
from specgen.files.size_limits import COLUMNS, JSON_VALUE, ROW
from specgen.files.text_files import writing
from specgen.text.spellings import cell_text

RAW = "temp.raw"
_LIST_TYPES = (({str}, "VARCHAR"), ({int}, "BIGINT"), ({int, float}, "DOUBLE"))


@dataclass(frozen=True)
class Stage:
    connection: Connection
    scratch: Path

    def from_query(self, query: str) -> list[str]:
        self.connection.execute(f"CREATE OR REPLACE TEMP VIEW raw AS {query}")
        return self.connection.sql(f"FROM {RAW}").columns

    def from_parquet(self, path: Path) -> list[str]:
        file = _escaped_path(path)
        return self.from_query(f"FROM read_parquet({file}, hive_partitioning = false)")

    def from_rows(self, rows: Iterable[list[str]], width: int) -> None:
        # DuckDB's own sniffer takes titles for headers and retypes late values, so it gets a
        # clean file of text. The last, empty cell keeps a row of one missing value from vanishing.
        path, longest = self.scratch / "rows.csv", 0
        with writing(path), path.open("w", encoding="utf-8", newline="") as file:
            quoting = csv.writer(file, lineterminator="\n", quoting=csv.QUOTE_ALL)
            for cells in rows:
                line = ",".join(cells)
                if len(line) > longest:
                    longest = len(line)
                if line.count(",") >= width or '"' in line or "\n" in line or "\r" in line:
                    quoting.writerow([*cells, ""])
                else:
                    file.write(f"{line},\n")
        columns = {f"c{index}": "VARCHAR" for index in range(width + 1)}
        self._store_as_parquet(
            f"SELECT * EXCLUDE (c{width})"
            f" FROM read_csv({_escaped_path(path)}, columns = {columns},"
            " header = false, auto_detect = false, hive_partitioning = false, delim = ',',"
            f" quote = '\"', escape = '\"', new_line = '\\n',"
            f" max_line_size = {max(4 * longest + 3 * width, ROW.most // 4)})",
            path,
        )

    def from_records(self, records: Iterable[dict[str, Any]], where: str) -> list[str]:
        """Lists of plain values stay lists. The rest is typed from its text, as in a CSV file."""
        names: dict[str, str] = {}
        item_types: dict[str, set[type]] = defaultdict(set)
        path = self.scratch / "rows.jsonl"
        with writing(path), path.open("w", encoding="utf-8") as file:
            for record in records:
                row = {}
                for label, value in record.items():
                    name = names.get(label) or names.setdefault(label, f"c{len(names)}")
                    if isinstance(value, list):
                        item_types[name].update(map(_item_type, value))
                        row[name] = json.dumps(value, ensure_ascii=False)
                    elif text := cell_text(value):
                        item_types[name].add(object)
                        row[name] = text
                COLUMNS.check(len(names), where)
                file.write(json.dumps(row) + "\n")
        if names:
            selected = ", ".join(f"{_as_list(n, item_types.get(n))} AS {n}" for n in names.values())
            self._store_as_parquet(
                f"SELECT {selected}"
                f" FROM read_json({_escaped_path(path)}, format = 'newline_delimited',"
                f" columns = {dict.fromkeys(names.values(), 'VARCHAR')}, hive_partitioning = false,"
                f" maximum_object_size = {JSON_VALUE.most})",
                path,
            )
        return list(names)

    def _store_as_parquet(self, query: str, read: Path) -> None:
        """In Parquet, each column can be examined without reading the others."""
        kept = self.scratch / "raw.parquet"
        self.connection.execute(f"COPY ({query}) TO {literal(str(kept))} (FORMAT parquet)")
        read.unlink()
        self.from_parquet(kept)


def _item_type(item: Any) -> type:
    return object if type(item) is int and abs(item) >= 2**63 else type(item)


def _as_list(name: str, item_types: set[type] | None) -> str:
    for allowed, sql_type in _LIST_TYPES:
        if item_types is not None and item_types - {type(None)} <= allowed:
            return f"from_json_strict({name}, '[\"{sql_type}\"]')"
    return name


def _escaped_path(path: Path) -> str:
    """A path as an SQL literal, escaped because DuckDB treats it as a glob."""
    return literal(glob.escape(str(path.absolute())))

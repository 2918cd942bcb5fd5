"""A file's rows as the view `raw`, before they have types. They wait on disk, not in memory."""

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
        return self.from_query(f"FROM read_parquet({_only(path)}, hive_partitioning = false)")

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
        self._keep(
            f"SELECT * EXCLUDE (c{width}) FROM read_csv({_only(path)}, columns = {columns},"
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
            self._keep(
                f"SELECT {selected} FROM read_json({_only(path)}, format = 'newline_delimited',"
                f" columns = {dict.fromkeys(names.values(), 'VARCHAR')}, hive_partitioning = false,"
                f" maximum_object_size = {JSON_VALUE.most})",
                path,
            )
        return list(names)

    def _keep(self, query: str, read: Path) -> None:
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


def _only(path: Path) -> str:
    """DuckDB takes a file's name for a pattern."""
    return literal(glob.escape(str(path.absolute())))

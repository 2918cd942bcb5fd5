"""Staging a file's untyped rows on disk, as the DuckDB view `raw`."""

import csv
import glob
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from specgen.data.sql import Connection, literal
from specgen.files.size_limits import ROW
from specgen.files.text_files import writing

RAW = "temp.raw"


@dataclass(frozen=True)
class Stage:
    connection: Connection
    scratch: Path

    def from_query(self, query: str) -> list[str]:
        self.connection.execute(f"CREATE OR REPLACE TEMP VIEW raw AS {query}")
        return self.connection.sql(f"FROM {RAW}").columns

    def from_parquet(self, path: Path) -> list[str]:
        file = escaped_path(path)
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
        self.store(
            f"SELECT * EXCLUDE (c{width})"
            f" FROM read_csv({escaped_path(path)}, columns = {columns},"
            " header = false, auto_detect = false, hive_partitioning = false, delim = ',',"
            f" quote = '\"', escape = '\"', new_line = '\\n',"
            f" max_line_size = {max(4 * longest + 3 * width, ROW.most // 4)})",
            path,
        )

    def store(self, query: str, read: Path) -> None:
        """Stage a query of a scratch file. In Parquet, each column can be examined by itself."""
        kept = self.scratch / "raw.parquet"
        self.connection.execute(f"COPY ({query}) TO {literal(str(kept))} (FORMAT parquet)")
        read.unlink()
        self.from_parquet(kept)


def escaped_path(path: Path) -> str:
    """A path as an SQL literal, escaped because DuckDB treats it as a glob."""
    return literal(glob.escape(str(path.absolute())))

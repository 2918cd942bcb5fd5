"""What crosses the network when the payments are in PostgreSQL.

Usage: tests/with_servers python tests/benchmarks/transfer.py SHARED_DIR [COPIES ...]

Prints a Markdown table, and exits with 1 if a target of docs/performance.md is missed.
"""

import csv
import os
import socket
import subprocess
import sys
import tempfile
import threading
import time
from contextlib import suppress
from pathlib import Path
from urllib.parse import urlsplit

import psycopg

from specgen import Domain

URL = os.environ["SPECGEN_TEST_POSTGRESQL"]
QUESTION = "What is the total eur amount for each card scheme?"
SQL = "SELECT card_scheme, sum(eur_amount)::float8 FROM payments GROUP BY 1 ORDER BY 1"
SETTINGS = """
sources: {bank: {kind: postgresql, url_env: BANK_URL}}
tables: {payments: {source: bank}}
"""
TYPES = {"psp_reference": "bigint PRIMARY KEY", "eur_amount": "numeric"}
TYPES |= dict.fromkeys(["year", "hour_of_day", "minute_of_hour", "day_of_year"], "int")
MOST_TO_ASK, MOST_TO_BUILD = 10_000, 6_000_000


class Meter:
    """Stands between specgen and the server, and counts the bytes that the server sends."""

    def __init__(self):
        self.bytes, self._server = 0, urlsplit(URL)
        self._door = socket.create_server(("127.0.0.1", 0))
        self.url = URL.replace(f":{self._server.port}/", f":{self._door.getsockname()[1]}/")
        threading.Thread(target=self._accept, daemon=True).start()

    def _accept(self):
        while True:
            client = self._door.accept()[0]
            server = socket.create_connection((self._server.hostname, self._server.port))
            for ends in ((client, server, False), (server, client, True)):
                threading.Thread(target=self._copy, args=ends, daemon=True).start()

    def _copy(self, source, target, is_counted):
        with suppress(OSError):
            while data := source.recv(2**16):
                if is_counted:
                    self.bytes += len(data)
                target.sendall(data)
            target.shutdown(socket.SHUT_WR)

    def measured(self, action):
        self.bytes, start = 0, time.perf_counter()
        return action(), self.bytes, time.perf_counter() - start


def load(file):
    """Returns the number of rows, the table's size, and the right answer."""
    with psycopg.connect(URL) as connection, file.open() as text:
        names = next(csv.reader(text))
        fields = ", ".join(f"{name} {TYPES.get(name, 'text')}" for name in names)
        connection.execute(f"DROP TABLE IF EXISTS payments; CREATE TABLE payments ({fields})")
        with connection.cursor().copy("COPY payments FROM STDIN (FORMAT CSV)") as copy:
            while block := text.read(2**20):
                copy.write(block)
        connection.execute("ANALYZE payments")
        sizes = connection.execute("SELECT count(*), pg_table_size('payments') FROM payments")
        return *sizes.fetchone(), [list(row) for row in connection.execute(SQL)]


def is_within_targets(shared, copies, meter):
    with tempfile.TemporaryDirectory() as name:
        root = Path(name)
        maker = [sys.executable, shared / "tools/make_payments.py"]
        subprocess.run([*maker, root / "payments.csv", copies], check=True)
        rows, size, answer = load(root / "payments.csv")
        (root / "domain.yaml").write_text(SETTINGS)
        (root / "questions.txt").write_text("How many payments are there?")
        with Domain(root) as domain:
            _, to_build, building = meter.measured(lambda: domain.build(yes=True, expand=0))
            reply, to_ask, asking = meter.measured(lambda: domain.ask(QUESTION))
    assert reply.rows == answer, reply.result
    figures = f"{size:,} | {to_build:,} | {building:.1f} | {to_ask:,} | {asking:.1f}"
    print(f"| {rows:,} | {figures} |", flush=True)
    return to_ask <= MOST_TO_ASK and to_build <= MOST_TO_BUILD


def main(shared, *sizes):
    meter = Meter()
    os.environ["BANK_URL"] = meter.url
    print("| Rows | Table, bytes | Build, bytes | Build, s | Ask, bytes | Ask, s |")
    print("|---" * 6 + "|")
    results = [is_within_targets(Path(shared), copies, meter) for copies in sizes or ("1", "10")]
    sys.exit(0 if all(results) else "Missed: more was transferred than a sample and a result.")


if __name__ == "__main__":
    main(*sys.argv[1:])

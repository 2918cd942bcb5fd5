"""One small table, in each of the forms that programs save it in."""

import json
from datetime import date

from support.saved_files import sqlite_file, workbook

NAMES = ["zip", "cafe", "sold_on", "amount"]
ROWS = [
    ("00501", "Zoë's", date(2024, 1, 31), 1234.5),
    ("10001", "Bo", date(2024, 2, 1), -2.25),
    ("20002", "Cy", date(2024, 12, 5), 10),
]
HEADER = "zip,cafe,sold_on,amount\n"
BODY = "00501,Zoë's,2024-01-31,1234.5\n10001,Bo,2024-02-01,-2.25\n20002,Cy,2024-12-05,10\n"
CLEAN = HEADER + BODY
RECORDS = [json.dumps(dict(zip(NAMES, row, strict=True)), default=str) for row in ROWS]
INSERT = "INSERT INTO sales VALUES " + ", ".join(
    f"""('{a}', '{b.replace("'", "''")}', '{c}', {d})""" for a, b, c, d in ROWS
)
SCRIPT = f"CREATE TABLE sales (zip TEXT, cafe TEXT, sold_on DATE, amount DOUBLE); {INSERT};"
LOCAL = (
    "ZIP;Café;Sold On;Amount\r\n00501;Zoë's;31.01.2024;1.234,50 €\r\n"
    "10001;Bo;01.02.2024;-2,25 €\r\n20002;Cy;05.12.2024;10,00 €\r\n"
)
# The file, its content, and words that a warning must hold. Without any there is no warning.
FORMS = {
    "clean": ("csv", CLEAN, ""),
    "tabs, UTF-16": ("tsv", CLEAN.replace(",", "\t").encode("utf-16"), ""),
    "bars, BOM": ("csv", CLEAN.replace(",", " | ").encode("utf-8-sig"), ""),
    "named separator": ("csv", "sep=:\n" + CLEAN.replace(",", ":"), ""),
    "loose accents": ("csv", CLEAN.replace("ë", "e\u0308"), ""),
    "empty rows and columns": ("csv", CLEAN.replace("\n", ",\r,,,,\r\r"), ""),
    "local": ("csv", LOCAL.encode("cp1252"), "amount is read as numbers in € with a decimal comma"),
    "title": ("csv", "Sales, 2024\n\n" + CLEAN, "row 1 ('Sales 2024') is left out"),
    "padded titles": ("csv", "Sales,,,\nBy:,Ann,,\n" + CLEAN, "header is taken to be row 3"),
    "units": ("csv", f"{HEADER}-,-,-,EUR\n{BODY}", "a row of units"),
    "repeated header": ("csv", CLEAN.replace("20002", HEADER + "20002"), "repeat of the header"),
    "total": ("csv", CLEAN + "Total,,,1242.25\n\nSource: the till\n", "as a footer"),
    "bare total": ("csv", CLEAN + ",,,1242.25\n", "total of other rows"),
    "subtotal": ("csv", CLEAN.replace("20002", "Subtotal,,,1232.25\n20002"), "total of other"),
    "workbook": ("xlsx", workbook(Export=[NAMES, *ROWS]), ""),
    "workbook with a title": (
        "xlsx",
        workbook(
            A=[
                ["Sales"],
                [],
                *([None, *r] for r in [NAMES, *ROWS]),
                [None, "Total", None, None, "=SUM(E4:E6)"],
            ]
        ),
        "is left out",
    ),
    "JSON": ("json", f"[{', '.join(RECORDS)}]", ""),
    "wrapped JSON": ("json", f'{{"n": 3, "sales": [{", ".join(RECORDS)}]}}', "Left out: n."),
    "JSON Lines": ("jsonl", "\n".join(RECORDS), ""),
    "SQLite": ("db", sqlite_file(SCRIPT), ""),
}

"""Files as programs save them, and what specgen loads from them."""

import io
import sqlite3
from contextlib import closing

import duckdb
import openpyxl
from support import write_files

from specgen.data.catalog import open_catalog
from specgen.project.folder import Folder


def load(root, files):
    catalog = open_catalog(Folder.open(write_files(root, files)))
    return catalog, {model.table: model for model in catalog.models}


def warnings_of(catalog):
    return [str(notice) for notice in catalog.warnings]


def cells(catalog, table):
    with duckdb.connect(catalog.database, read_only=True) as connection:
        return connection.table(table).fetchall()


def workbook(change=lambda book: None, **sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    change(book)
    book.save(saved := io.BytesIO())
    return saved.getvalue()


def sqlite_file(script):
    with closing(sqlite3.connect(":memory:")) as database:
        database.executescript(script)
        return database.serialize()

"""An empty state store outside the domain's folder, in each kind of database."""

import os

import pytest

from specgen.project.state import store

PLACES = [
    "sqlite",
    pytest.param("SPECGEN_TEST_POSTGRESQL", marks=pytest.mark.sources, id="postgresql"),
    pytest.param("SPECGEN_TEST_PGBOUNCER", marks=pytest.mark.sources, id="pgbouncer"),
]


def use_place(place, folder, monkeypatch):
    monkeypatch.setenv("SPECGEN_STATE_DIR", str(folder))
    if place != "sqlite":
        if place not in os.environ:
            pytest.skip("Run this through tests/with_servers.")
        monkeypatch.setenv("SPECGEN_STATE_URL", os.environ[place])
        for (table,) in as_owner("SELECT tablename FROM pg_tables WHERE tablename ~ '^specgen_'"):
            as_owner(f"DROP TABLE {table}")
    as_a_new_process()


def as_a_new_process():
    store._open.cache_clear()


def as_owner(statement):
    import psycopg

    with psycopg.connect(os.environ["SPECGEN_TEST_POSTGRESQL"], autocommit=True) as connection:
        cursor = connection.execute(statement)
        return cursor.fetchall() if cursor.description else []

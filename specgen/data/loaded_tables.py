"""What loading a domain's tables has found out about them."""

from specgen.data.notices import Notice
from specgen.data.remote.tables import RemoteTable
from specgen.records import Record
from specgen.spec.components import Model


class LoadedTables(Record):
    models: list[Model]
    """Includes the tables that are only declared, which have no source and no entry in `rows`."""
    rows: dict[str, int]
    """The number of rows in each table, or in a remote table's sample."""
    remote: dict[str, RemoteTable]
    warnings: list[Notice]

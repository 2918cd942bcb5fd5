"""From a source's settings to a connection."""

from specgen.data.remote.backend import Backend
from specgen.data.remote.postgresql import PostgreSQL
from specgen.data.remote.spark import Spark
from specgen.project.settings import Settings

_KINDS: dict[str, type[Backend]] = {"postgresql": PostgreSQL, "spark": Spark}


def connect(source: str, settings: Settings) -> Backend:
    own = settings.sources[source]
    return _KINDS[own.kind](source, own, settings.limits.seconds)

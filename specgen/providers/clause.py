"""Controllers that are Prolog clauses."""

from specgen.engine.provider import Provider


class ClauseProvider(Provider):
    """A clause stands in library.pl and Prolog runs it, so it is always ready and never called."""

    kind = "clause"

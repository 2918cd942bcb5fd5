"""Setting a reply's quotations apart from its own words. It is typography, and decides nothing."""

import re

_QUOTATION = re.compile(r"(?<=: )“([^“”]+)”")


def passages(text: str) -> list[tuple[str, bool]]:
    """Each part of the text, and whether it is a quotation that a colon introduces.

    >>> passages("Rule 2 says: “No refunds.” Here it is late.")
    [('Rule 2 says:', False), ('No refunds.', True), ('Here it is late.', False)]
    """
    marked = _QUOTATION.split(re.sub(r"(?m)^ *> ", "", text))
    return [(part.strip(), place % 2 == 1) for place, part in enumerate(marked) if part.strip()]

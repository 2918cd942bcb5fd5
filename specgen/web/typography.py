"""Setting a reply's text for a page. It is typography, and decides nothing."""

import re

_QUOTATION = re.compile(r"(?<=: )“([^“”]+)”")
_SENTENCE_WITH_YAML = re.compile(
    r"(?<=\. )(?:(?!\. )[^`]){0,200}: `[^`:]+: [^`]+`(?: \([^()]*\))?\.? ?"
)


def without_yaml(gap: str) -> str:
    """A gap without its line for the glossary, since the page links to a form for that.

    >>> without_yaml('"late" is unknown. If it means t.c, add: `late: t.c` Or ask again.')
    '"late" is unknown. Or ask again.'
    >>> without_yaml('"vips" is unknown. If it is a table, add: `vips: guests` (or staff).')
    '"vips" is unknown.'
    """
    return _SENTENCE_WITH_YAML.sub("", gap).strip()


def passages(text: str) -> list[tuple[str, bool]]:
    """Each part of the text, and whether it is a quotation that a colon introduces.

    >>> passages("Rule 2 says: “No refunds.” Here it is late.")
    [('Rule 2 says:', False), ('No refunds.', True), ('Here it is late.', False)]
    """
    marked = _QUOTATION.split(re.sub(r"(?m)^ *> ", "", text))
    return [(part.strip(), place % 2 == 1) for place, part in enumerate(marked) if part.strip()]

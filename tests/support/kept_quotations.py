"""Keeping a model's replies without the text that they quote. A quotation becomes a position."""

import re

_POSITION = re.compile(r"⟦(\d+):(\d+)⟧")
_QUOTATION_BEGINS = re.compile(r"""quote\(\w+,\s*["']$""")
_SHORTEST_RUN = 4


def with_positions(value, source):
    """Replace each quotation, and any other run of several of the source's words."""
    whole = " ".join(source.split())
    kept = _each_text(value, lambda text: _positions(text, whole))
    assert with_quotations(kept, source) == value
    return kept


def with_quotations(value, source):
    whole = " ".join(source.split())
    return _each_text(
        value, lambda text: _POSITION.sub(lambda m: whole[int(m[1]) : int(m[2])], text)
    )


def _positions(text, whole):
    parts, done = [], 0
    for start in (word.start() for word in re.finditer(r"""(?<![\w'])\S|(?<=["'])\S""", text)):
        end = start
        while start >= done and end < len(text) and text[start : end + 1] in whole:
            end += 1
        is_quotation = _QUOTATION_BEGINS.search(text[max(0, start - 80) : start])
        if not is_quotation:
            while end > start and (text[end - 1] == " " or text[end - 1 : end + 1].isalpha()):
                end -= 1
        run = text[start:end]
        if run and (is_quotation or len(run.split()) >= _SHORTEST_RUN):
            parts += [text[done:start], f"⟦{whole.index(run)}:{whole.index(run) + len(run)}⟧"]
            done = end
    return "".join([*parts, text[done:]])


def _each_text(value, change):
    if isinstance(value, dict):
        return {key: _each_text(item, change) for key, item in value.items()}
    if isinstance(value, list):
        return [_each_text(item, change) for item in value]
    return change(value) if isinstance(value, str) else value

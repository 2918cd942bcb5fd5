"""Replacing the values of hidden columns in a text with placeholders."""

import re
import unicodedata
from functools import cache
from typing import TYPE_CHECKING, Any

from specgen.files.text_files import read_text
from specgen.resources import bundled
from specgen.spec.terms import write

if TYPE_CHECKING:
    from specgen.data.value_index import ValueIndex

_PLACEHOLDER = re.compile(r"'(private_\d+)'|\b(private_\d+)\b")


class Mask:
    """Swaps each hidden value for a placeholder such as `private_1`, which a plan can still use."""

    def __init__(self, values: "ValueIndex | None", names: str) -> None:
        self._values, self._names = values, names
        self._placeholders: dict[str, str] = {}

    def hide(self, text: str) -> str:
        for value in self._values.hidden_in(text) if self._values else []:
            words = r"[\W_]+".join(re.findall(r"[^\W_]+", _unaccented(value.text)))
            spelled = re.compile(rf"(?<!\w){words}(?!\w)", re.IGNORECASE)
            # A surname may be Day or Price. A word that is in every prompt reveals nothing.
            if not words or spelled.search(f"{self._names} {_instructions()}"):
                continue
            for found in reversed(list(spelled.finditer(_unaccented(text)))):
                name = self._placeholders.setdefault(
                    value.text, f"private_{len(self._placeholders) + 1}"
                )
                text = f"{text[: found.start()]}{name}{text[found.end() :]}"
        return text

    def restore(self, reply: Any) -> Any:
        """JSON with each placeholder swapped back, as a Prolog atom."""
        if isinstance(reply, dict):
            return {key: self.restore(part) for key, part in reply.items()}
        if isinstance(reply, list):
            return [self.restore(part) for part in reply]
        if not isinstance(reply, str):
            return reply
        atoms = {name: write(text) for text, name in self._placeholders.items()}
        return _PLACEHOLDER.sub(lambda found: atoms.get(found[1] or found[2], found[0]), reply)


def _unaccented(text: str) -> str:
    """The text without accents. Its length is unchanged, so positions carry over."""
    return text if text.isascii() else "".join(unicodedata.normalize("NFD", c)[0] for c in text)


@cache
def _instructions() -> str:
    prompts = bundled("templates") / "prompts"
    names = ("kernel.md", "conventions.md", "planner.md", "design.md")
    return " ".join(read_text(prompts / name) for name in names)

"""Finding the one JSON object in a reply that may have prose or code fences around it."""

import json
import re
from collections.abc import Iterator
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError

from specgen.files.yaml_files import first_problem

Shape = TypeVar("Shape", bound=BaseModel)
_THINKING = re.compile(r"\A\s*<think>.*?(</think>|\Z)", re.DOTALL)
_OBJECT = re.compile(r'\{\s*"')


def parse_reply(text: str, shape: type[Shape]) -> Shape | str:
    """The reply, or a sentence for the model on why it cannot be used. Never a fragment."""
    found: list[Shape] = []
    problem = "it holds no complete JSON object."
    try:
        for candidate in _objects(_THINKING.sub("", text)):
            try:
                found.append(shape.model_validate(candidate))
            except ValidationError as error:
                problem = first_problem(error)[1]
    except (ValueError, RecursionError) as error:
        # What stands beside a broken object may be its draft, or one of its parts.
        return f"The reply was not usable: its JSON is broken. {error}."
    if found and all(other == found[0] for other in found):
        return found[0]
    return f"The reply was not usable: {'it holds two different answers.' if found else problem}"


def _objects(text: str) -> Iterator[Any]:
    decoder, position = json.JSONDecoder(strict=False), 0
    while start := _OBJECT.search(text, position):
        value, position = decoder.raw_decode(text, start.start())
        json.dumps(value, ensure_ascii=False).encode()  # half of a surrogate pair is not text
        yield value

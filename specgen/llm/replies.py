"""Finding the one JSON object in a reply that may have prose or code fences around it."""

import json
from collections.abc import Iterator
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError

from specgen.spec.yaml_files import first_problem

Shape = TypeVar("Shape", bound=BaseModel)


def parse_reply(text: str, shape: type[Shape]) -> Shape | str:
    """The reply, or a sentence for the model on why it cannot be used. Never a fragment."""
    found: list[Shape] = []
    problem = "it holds no complete JSON object."
    for candidate in _objects(text):
        try:
            found.append(shape.model_validate(candidate))
        except ValidationError as error:
            problem = first_problem(error)[1]
    if found and all(other == found[0] for other in found):
        return found[0]
    return f"The reply was not usable: {'it holds two different answers.' if found else problem}"


def _objects(text: str) -> Iterator[Any]:
    decoder, position = json.JSONDecoder(strict=False), 0
    while (start := text.find("{", position)) >= 0:
        try:
            value, position = decoder.raw_decode(text, start)
        except json.JSONDecodeError as error:
            # What lies inside a broken object is part of it, not an answer of its own.
            position = max(error.pos, start + 1)
        else:
            yield value

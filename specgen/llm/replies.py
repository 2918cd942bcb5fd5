"""Finding the one JSON object in a reply that may have prose or code fences around it."""

import json
import re
from collections.abc import Iterator
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError

from specgen.files.yaml_files import first_problem

Shape = TypeVar("Shape", bound=BaseModel)
_THINKING = re.compile(r"\A\s*<think>.*?(</think>|\Z)", re.DOTALL)
_END_OF_THINKING = "</think>"
_OBJECT = re.compile(r'\{\s*"')


def parse_reply(text: str, shape: type[Shape]) -> Shape | str:
    """The whole reply, or a sentence that tells the model why it cannot be used."""
    # Some chat templates open the reasoning themselves, so that the reply only closes it.
    _, has_end, after = text.partition(_END_OF_THINKING)
    if has_end and not isinstance(reply := _only_reply(after, shape), str):
        return reply
    return _only_reply(text, shape)


def _only_reply(text: str, shape: type[Shape]) -> Shape | str:
    found: list[Shape] = []
    problem = "it holds no complete JSON object."
    try:
        for candidate in _objects(_THINKING.sub("", text)):
            try:
                found.append(shape.model_validate(candidate))
            except ValidationError as error:
                problem = first_problem(error)[1]
    except (ValueError, RecursionError) as error:
        # A valid object next to a broken one may be only a draft or a part of it.
        return f"The reply was not usable: its JSON is broken. {error}."
    if found and all(other == found[0] for other in found):
        return found[0]
    return f"The reply was not usable: {'it holds two different answers.' if found else problem}"


def _objects(text: str) -> Iterator[Any]:
    decoder, position = json.JSONDecoder(strict=False), 0
    while start := _OBJECT.search(text, position):
        value, position = decoder.raw_decode(text, start.start())
        json.dumps(value, ensure_ascii=False).encode()  # This refuses a lone surrogate.
        yield value

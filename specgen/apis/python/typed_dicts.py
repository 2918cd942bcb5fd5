"""Before Python 3.12, pydantic reads only the TypedDict of typing_extensions, and not typing's."""

import dataclasses
import sys
import typing
from types import UnionType
from typing import Annotated, Any

import typing_extensions


def readable(annotation: Any, entered: tuple[Any, ...] = ()) -> Any:
    """The annotation, with each TypedDict in it remade. It is unchanged if it has none."""
    if sys.version_info >= (3, 12):
        return annotation
    if annotation in entered:
        return Any if typing.is_typeddict(annotation) else annotation
    origin, arguments = typing.get_origin(annotation), typing.get_args(annotation)
    if origin is None:
        return _readable_record(annotation, (*entered, annotation))
    if origin is Annotated:
        return Annotated[(readable(arguments[0], entered), *arguments[1:])]
    remade = tuple(readable(argument, entered) for argument in arguments)
    if remade == arguments:
        return annotation
    return (typing.Union if origin is UnionType else origin)[remade if remade[1:] else remade[0]]


def _readable_record(record: Any, entered: tuple[Any, ...]) -> Any:
    if not (typing.is_typeddict(record) or dataclasses.is_dataclass(record)):
        return record
    hints = typing.get_type_hints(record, include_extras=True)
    remade = {name: readable(hint, entered) for name, hint in hints.items()}
    make: Any = typing_extensions.TypedDict
    if typing.is_typeddict(record):
        return make(record.__name__, remade, total=not record.__optional_keys__)
    if remade == hints:
        return record
    fields = [
        (
            f.name,
            remade[f.name],
            dataclasses.field(default=f.default, default_factory=f.default_factory),
        )
        for f in dataclasses.fields(record)
    ]
    frozen = record.__dataclass_params__.frozen
    return dataclasses.make_dataclass(record.__name__, fields, bases=(record,), frozen=frozen)

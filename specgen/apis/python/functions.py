"""A module's functions, and what their annotations say of them as JSON Schema.

`python -m specgen.apis.python.functions MODULE FOLDER` prints them as a list of tools. A process
of its own sees the module as it is now, and keeps what importing it does out of a build.
"""

import importlib
import inspect
import json
import os
import sys
import typing
from collections.abc import AsyncGenerator, AsyncIterable, AsyncIterator, Callable, Iterator
from functools import cache
from pathlib import Path
from types import ModuleType
from typing import Any

from pydantic import BaseModel, Field, PydanticUserError, TypeAdapter, create_model
from pydantic.json_schema import GenerateJsonSchema

from specgen.apis.python.typed_dicts import readable

IDEMPOTENCY_KEY = "idempotency_key"
"""A function that has a parameter of this name is given an action's key."""
_STREAMS = (Iterator, AsyncGenerator, AsyncIterable, AsyncIterator)


class _Schemas(GenerateJsonSchema):
    def decimal_schema(self, schema: Any) -> dict[str, Any]:
        return {"type": "number"}


def import_module(name: str, root: Path) -> ModuleType:
    """From the environment, or else from the domain's folder."""
    if str(root) not in sys.path:
        sys.path.append(str(root))
    sys.dont_write_bytecode = True  # the domain's folder is only read
    return importlib.import_module(name)


def public_functions(module: ModuleType) -> dict[str, Callable[..., Any]]:
    """Those of `__all__`, or else those that the module or its submodules define."""
    exported = getattr(module, "__all__", None)
    return {
        name: value
        for name, value in vars(module).items()
        if callable(value) and inspect.isfunction(inspect.unwrap(value))
        if name in (exported or ()) or (exported is None and _is_own(module, name, value))
    }


@cache
def parameters_model(function: Callable[..., Any]) -> type[BaseModel]:
    """A model with a field for each parameter, whose alias is the parameter's name."""
    hints, fields = _hints(function), dict[str, Any]()
    for name, parameter in inspect.signature(function).parameters.items():
        if name == IDEMPOTENCY_KEY or parameter.kind.name.startswith("VAR_"):
            continue
        if name not in hints:
            raise TypeError(f"its parameter {name} has no annotation")
        default = ... if parameter.default is parameter.empty else parameter.default
        fields[f"field_{len(fields)}"] = readable(hints[name]), Field(default, alias=name)
    return create_model(function.__name__, **fields)


def _is_own(module: ModuleType, name: str, function: Any) -> bool:
    return not name.startswith("_") and f"{function.__module__}.".startswith(f"{module.__name__}.")


def _hints(function: Callable[..., Any]) -> dict[str, Any]:
    return typing.get_type_hints(inspect.unwrap(function), include_extras=True)


def _as_tool(name: str, function: Callable[..., Any]) -> dict[str, Any]:
    try:
        if (result := _hints(function).get("return")) is None:
            raise TypeError("its result has no annotation")
        if typing.get_origin(result) in _STREAMS:
            result = list[typing.get_args(result)[0]]  # type: ignore[misc]
        takes = parameters_model(function).model_json_schema(schema_generator=_Schemas)
        gives = TypeAdapter(readable(result)).json_schema(
            mode="serialization", schema_generator=_Schemas
        )
    except PydanticUserError:
        return {"name": name, "unusable": "one of its types has no form in JSON"}
    except (NameError, TypeError) as error:
        return {"name": name, "unusable": str(error)}
    about = inspect.getdoc(function) or ""
    return {"name": name, "description": about, "inputSchema": takes, "outputSchema": gives}


if __name__ == "__main__":
    # Whatever the module prints goes to the standard error.
    with os.fdopen(os.dup(1), "w") as output:
        os.dup2(2, 1)
        found = public_functions(import_module(sys.argv[1], Path(sys.argv[2])))
        json.dump({"tools": [_as_tool(name, function) for name, function in found.items()]}, output)

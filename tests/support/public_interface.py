"""What programs can depend on, as data that can be compared from one version to the next.

Each entry is a name with the facts that must stay true of it. Its `requires` lists what a caller
must supply, which may shrink and never grow.
"""

import dataclasses
import inspect
import typing

import typer
from pydantic import BaseModel

import specgen
import specgen.search
from specgen.cli import app
from specgen.web.app import application
from specgen.web.guard import Access

_VARIADIC = (inspect.Parameter.VAR_POSITIONAL, inspect.Parameter.VAR_KEYWORD)
_PROTOCOLS = ("__call__", "__enter__", "__exit__", "__getitem__", "__iter__", "__len__")


def public_interface():
    return {
        **dict(_python_names(specgen)),
        **dict(_python_names(specgen.search)),
        **dict(_command("specgen", typer.main.get_command(app))),
        **dict(_routes()),
        **dict(_json_fields("reply", specgen.Reply)),
        **dict(_json_fields("status", specgen.Status)),
        **dict(_json_fields("evaluation", specgen.Evaluation)),
        **dict(_json_fields("finding", specgen.Finding)),
    }


def breaks(released, current):
    """Each way in which a program written against `released` could fail on `current`."""
    for name, promised in released.items():
        if name not in current:
            yield f"{name} is gone."
            continue
        for fact, was in promised.items():
            now = current[name].get(fact)
            if fact == "requires":
                yield from (f"{name} now requires {new}." for new in now or [] if new not in was)
            elif fact == "values":
                yield from (f"{name} lost {old}." for old in was if now and old not in now)
            elif now != was:
                yield f"{name}: its {fact} was {was}, and is now {now}."


def _python_names(module):
    for name in module.__all__:
        value, path = getattr(module, name), f"{module.__name__}.{name}"
        if inspect.isclass(value):
            yield from _class(path, value)
        elif inspect.isfunction(value):
            yield from _function(path, value)
        else:
            yield path, {}


def _class(path, kind):
    if issubclass(kind, BaseModel):
        kind.model_rebuild()  # A record has no signature until it is first used.
    # Users get the other classes from a Domain, and do not construct them.
    is_given = kind.__name__ in ("Chart", "Conversation", "Memory", "Table")
    yield from [(path, {})] if is_given else _function(path, kind)
    fields = list(getattr(kind, "model_fields", []))
    if dataclasses.is_dataclass(kind):
        fields = [field.name for field in dataclasses.fields(kind)]
    yield from ((f"{path}.{field}", {}) for field in fields if not field.startswith("_"))
    own = [base for base in kind.__mro__ if base.__module__.startswith("specgen")]
    for name in {name for base in own for name in vars(base)}:
        if name in _PROTOCOLS:
            yield f"{path}.{name}", {}
        elif not name.startswith(("_", "model_")) and name not in fields:
            member = getattr(kind, name)
            is_method = inspect.isroutine(member) and callable(member)
            yield from (
                _function(f"{path}.{name}", member) if is_method else [(f"{path}.{name}", {})]
            )


def _function(path, function):
    parameters = [p for p in inspect.signature(function).parameters.values() if p.name != "self"]
    required = [p.name for p in parameters if p.default is p.empty and p.kind not in _VARIADIC]
    yield path, {"requires": required}
    for position, parameter in enumerate(parameters):
        facts = {} if parameter.kind is parameter.KEYWORD_ONLY else {"position": position}
        if parameter.kind in (parameter.POSITIONAL_OR_KEYWORD, parameter.KEYWORD_ONLY):
            yield f"{path}({parameter.name}=)", facts
        else:
            yield f"{path}({'**' if parameter.kind is parameter.VAR_KEYWORD else position})", {}


def _command(path, command):
    arguments = [p for p in command.params if p.param_type_name == "argument"]
    options = [p for p in command.params if p.param_type_name == "option"]
    named = [([f"argument {n}"], argument) for n, argument in enumerate(arguments, 1)]
    named += [([*option.opts, *option.secondary_opts], option) for option in options]
    yield path, {"requires": [names[0] for names, parameter in named if parameter.required]}
    for names, parameter in named:
        arity = 0 if getattr(parameter, "is_flag", False) else parameter.nargs
        facts = {"arity": arity} | ({"repeats": True} if parameter.multiple else {})
        yield from ((f"{path} {name}", facts) for name in names)
    for name, subcommand in getattr(command, "commands", {}).items():
        yield from _command(f"{path} {name}", subcommand)


def _routes():
    described = application(specgen.Domain("."), Access()).openapi()
    for path, operations in described["paths"].items():
        for method, operation in operations.items():
            fields = {p["name"]: p["required"] for p in operation.get("parameters", [])}
            for body in operation.get("requestBody", {}).get("content", {}).values():
                form = _resolved(body["schema"], described)
                fields |= {n: n in form.get("required", []) for n in form.get("properties", {})}
            route = f"{method.upper()} {path}"
            yield route, {"requires": [name for name in fields if fields[name]]}
            yield from ((f"{route} {name}", {}) for name in fields)


def _resolved(schema, document):
    if "$ref" not in schema:
        return schema
    return document["components"]["schemas"][schema["$ref"].rpartition("/")[2]]


def _json_fields(path, annotation, within=()):
    """The fields of a record's JSON, at every depth."""
    if typing.get_origin(annotation) or not inspect.isclass(annotation):
        for argument in typing.get_args(annotation):
            yield from _json_fields(path, argument, within)
    elif issubclass(annotation, BaseModel) and annotation not in within:
        fields = {n: f.annotation for n, f in annotation.model_fields.items() if not f.exclude}
        fields |= {n: f.return_type for n, f in annotation.model_computed_fields.items()}
        for name, kind in fields.items():
            is_choice = typing.get_origin(kind) is typing.Literal
            yield f"{path}.{name}", {"values": list(typing.get_args(kind))} if is_choice else {}
            yield from _json_fields(f"{path}.{name}", kind, (*within, annotation))

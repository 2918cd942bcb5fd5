"""What domain.yaml adds to a description: which operations only read, and whose their rows are."""

import fnmatch
from graphlib import CycleError, TopologicalSorter
from typing import NoReturn

from specgen.apis.described import Described
from specgen.diagnostics import SpecgenError, suggest
from specgen.files.yaml_files import load_yaml
from specgen.project.api_settings import ApiSettings
from specgen.project.folder import Folder
from specgen.spec.implementations import Operation
from specgen.spec.operations import Ownership, Paging
from specgen.text.names import identifier, snake_case


def with_team_settings(folder: Folder, api: str, found: list[Described]) -> list[Described]:
    """A rule of ownership that matches nothing is an error, since it would protect nothing."""
    settings = folder.settings.apis[api]

    def refuse(key: str, message: str, hint: str = "") -> NoReturn:
        where = load_yaml(folder.settings_file).where("apis", api, key)
        raise SpecgenError("bad-value", message, where, hint)

    operations = [_configured(described.operation, settings) for described in found]
    by_name = {identifier(operation.id): operation for operation in operations}
    for key in ("ownership", "paging"):
        for name in (n for n in getattr(settings, key) if found and identifier(n) not in by_name):
            refuse(key, f"{api} has no operation {name}.", suggest(name, by_name))
    if found and settings.scope and not any(_by_scope(o, settings.scope) for o in operations):
        refuse("scope", f"no operation of {api} has an argument or a field {settings.scope}.")
    in_paths = [
        f"{n}.{a.name}" for n, o in by_name.items() for a in o.arguments if a.place == "path"
    ]
    for pattern in (p for p in settings.slashes if found and not fnmatch.filter(in_paths, p)):
        refuse("slashes", f"{api} has no path parameter {pattern}.", suggest(pattern, in_paths))
    for name, operation in by_name.items():
        for wanted in filter(None, [*operation.paging.positions, operation.paging.size]):
            if not operation.argument(wanted):
                refuse("paging", f"{name} has no argument {wanted}.")
        for rule in operation.ownership:
            wanted = rule.argument or rule.field
            known = [p.name for p in (operation.arguments if rule.argument else operation.slots)]
            if wanted not in known:
                what = "argument" if rule.argument else "field"
                refuse("ownership", f"{name} has no {what} {wanted}.", suggest(wanted, known))
    sources = {name: [r.source for r in o.ownership if r.row_of] for name, o in by_name.items()}
    try:
        TopologicalSorter(sources).prepare()
    except CycleError as error:
        refuse("ownership", f"the ownership of {error.args[1][0]} rests on itself.")
    return [Described(o, d.summary, d.keywords) for o, d in zip(operations, found, strict=True)]


def has_other_ownership(operation: Operation, settings: ApiSettings) -> bool:
    """Whether domain.yaml now gives an approved operation other rules than it has."""

    def rules(of: Operation) -> set[tuple[str, str, str]]:
        return {(rule.argument, rule.field, rule.column) for rule in of.ownership}

    return rules(operation) != rules(_configured(operation, settings))


def _configured(operation: Operation, settings: ApiSettings) -> Operation:
    name = identifier(operation.id)
    written = [
        rule.but(argument=snake_case(rule.argument), field=snake_case(rule.field))
        for key, rules in settings.ownership.items()
        if identifier(key) == name
        for rule in rules
    ]
    credential = tuple(settings.auth.lower().split(":"))
    arguments = [
        a.but(allows_slash=True) if a.place == "path" and settings.allows_slash(name, a.name) else a
        for a in operation.arguments
        if (a.place, a.wire_name.lower()) != credential
    ]
    operation = operation.but(
        has_effect=operation.has_effect and not settings.lists_as_read(name, operation.id),
        arguments=arguments,
    )
    for paging in (p for key, p in settings.paging.items() if identifier(key) == name):
        operation = operation.but(paging=Paging(**{k: snake_case(v) for k, v in paging}))
    implied = [rule for rule in _by_scope(operation, settings.scope) if rule not in written]
    return operation.but(ownership=[*implied, *written])


def _by_scope(operation: Operation, scope: str) -> list[Ownership]:
    if not (name := snake_case(scope)):
        return []
    rules = [Ownership(argument=name)] if operation.argument(name) else []
    # An action's reply comes too late to protect anything.
    if not operation.has_effect and any(slot.name == name for slot in operation.slots):
        rules.append(Ownership(field=name))
    return rules

"""The MVC graph: sources, models, controllers and views, with their interfaces."""

import json
from collections.abc import Iterator

import networkx as nx

from specgen.spec.components import Implemented, Model
from specgen.spec.interfaces import mode_line, parameters
from specgen.spec.reports.actions import safeguards
from specgen.spec.reports.coverage import coverage
from specgen.spec.reports.needed import needed
from specgen.spec.spec import Spec


def build_graph(spec: Spec) -> nx.DiGraph:
    graph, needed_names = nx.DiGraph(name=spec.name), needed(spec)
    for component in spec.components:
        graph.add_node(
            component.name,
            kind=component.kind,
            definition=component.definition,
            signature=mode_line(component),
            interface=[p.model_dump(exclude_defaults=True) for p in parameters(component)],
            skeleton=component.is_skeleton,
            needed=component.name in needed_names,
            questions=[question.id for question in spec.users(component.name)],
        )
        if component.is_action:
            graph.nodes[component.name]["safeguards"] = safeguards(spec, component)
    for api in coverage(spec).apis:
        counts = {"operations": api.operations, "needed": len(api.needed), "unneeded": api.unneeded}
        graph.add_node(_api_node(api.name), kind="source", **counts)
    origins = ((source_of(c), c.name) for c in spec.implemented)
    for source, name in (pair for pair in origins if pair[0]):
        graph.add_node(source, kind="source")
        graph.add_edge(source, name, kind="feeds")
    feeds = {*_flows(spec), *definitions(spec), *guard_reads(spec)}
    graph.add_edges_from(sorted(feeds), kind="feeds")
    by_table = {model.table: model.name for model in spec.models}
    for model in spec.models:
        for table, columns in joined_by(model).items():
            if table in by_table:
                graph.add_edge(model.name, by_table[table], kind="refers", columns=columns)
    return graph


def joined_by(model: Model) -> dict[str, list[str]]:
    """For each table that it refers to, the columns that do so."""
    found: dict[str, list[str]] = {}
    for join in model.all_joins:
        found.setdefault(join.table, []).append(join.column)
    for reference in (r for r in model.references if r.is_trusted and not r.join):
        columns = found.setdefault(reference.table, [])
        columns += [name for name in reference.by if name not in columns]
    return found


def source_of(component: Implemented) -> str:
    """The operations of one API share a source."""
    api = component.operation.api if component.operation else ""
    return _api_node(api) if api else component.implementation.origin


def _api_node(api: str) -> str:
    return f"{api} API"


def _flows(spec: Spec) -> Iterator[tuple[str, str]]:
    for question in spec.questions:
        for edge in question.flow:
            source, _, target = edge.partition(" -> ")
            if spec.component(source) and spec.component(target):
                yield source, target


def definitions(spec: Spec) -> Iterator[tuple[str, str]]:
    """An edge to each controller from what it is defined on."""
    by_table = {model.table: model.name for model in spec.models}
    controllers = {controller.name: controller for controller in spec.controllers}
    for controller in spec.controllers:
        given = [by_table[p.table] for p in controller.inputs if p.table in by_table]
        called = [controllers[name] for name in controller.uses if name in controllers]
        # What reaches it through a controller that it calls needs no edge of its own.
        indirect = {
            n for c in called for n in (*c.uses, *(by_table.get(p.table) for p in c.inputs))
        }
        yield from ((n, controller.name) for n in (*given, *controller.uses) if n not in indirect)


def guard_reads(spec: Spec) -> Iterator[tuple[str, str]]:
    """An edge to each action from what gives its guard facts."""
    for guard in (guard for guard in spec.guards if spec.component(guard.action)):
        yield from ((name, guard.action) for name in guard.uses if spec.component(name))


def graph_json(graph: nx.DiGraph) -> str:
    return json.dumps(nx.node_link_data(graph, edges="edges"), indent=2, ensure_ascii=False) + "\n"

"""The MVC graph: sources, models, controllers and views, with their interfaces."""

import json
import subprocess
import textwrap
from collections import Counter
from collections.abc import Iterator

import graphviz
import networkx as nx

from specgen.emit.graph_labels import COLUMNS, escaped, node_label
from specgen.spec.components import Implemented
from specgen.spec.interfaces import mode_line, parameters
from specgen.spec.reports.actions import safeguards
from specgen.spec.reports.coverage import coverage
from specgen.spec.spec import Spec

_FONT = "Helvetica"
_CAPTION_WIDTH = 90


def build_graph(spec: Spec) -> nx.DiGraph:
    graph = nx.DiGraph(name=spec.name)
    for component in spec.components:
        graph.add_node(
            component.name,
            kind=component.kind,
            definition=component.definition,
            signature=mode_line(component),
            interface=[p.model_dump(exclude_defaults=True) for p in parameters(component)],
            skeleton=component.is_skeleton,
            questions=[question.id for question in spec.users(component.name)],
        )
        if component.is_action:
            graph.nodes[component.name]["safeguards"] = safeguards(spec, component)
    for api in coverage(spec).apis:
        counts = {"operations": api.operations, "needed": len(api.needed), "unneeded": api.unneeded}
        graph.add_node(_api_node(api.name), kind="source", **counts)
    origins = ((_source(c), c.name) for c in spec.implemented)
    for source, name in (pair for pair in origins if pair[0]):
        graph.add_node(source, kind="source")
        graph.add_edge(source, name, kind="feeds")
    graph.add_edges_from(sorted({*_flows(spec), *_definitions(spec)}), kind="feeds")
    by_table = {model.table: model.name for model in spec.models}
    for model in spec.models:
        for join in (join for join in model.joins if join.table in by_table):
            columns = [other.column for other in model.joins if other.table == join.table]
            graph.add_edge(model.name, by_table[join.table], kind="refers", columns=columns)
    return graph


def _source(component: Implemented) -> str:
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


def _definitions(spec: Spec) -> Iterator[tuple[str, str]]:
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
    for guard in (guard for guard in spec.guards if guard.action in controllers):
        yield from ((name, guard.action) for name in guard.uses if spec.component(name))


def graph_json(graph: nx.DiGraph) -> str:
    return json.dumps(nx.node_link_data(graph, edges="edges"), indent=2, ensure_ascii=False) + "\n"


def graph_dot(graph: nx.DiGraph, spec: Spec, linked: bool = False) -> str:
    """With `linked`, each component is a link to `#its_name`."""
    kinds = dict(graph.nodes(data="kind"))
    ids = {name: f"{kind}_{index}" for index, (name, kind) in enumerate(kinds.items())}
    legend = "   →   ".join(
        f'<FONT COLOR="{colour}"><B>{title}</B></FONT>' for title, colour, _ in COLUMNS.values()
    )
    if spec.apis:
        report = textwrap.wrap(" ".join(coverage(spec).sentences()), _CAPTION_WIDTH)
        legend += "<BR/> " + "".join(
            f'<BR/><FONT POINT-SIZE="12">{escaped(line)}</FONT>' for line in report
        )
    dot = graphviz.Digraph("mvc")
    # A taller picture needs wider gaps, or its edges run too steeply to follow.
    gap = min(0.5 + 0.04 * len(kinds), 2.2)
    dot.attr(rankdir="LR", nodesep="0.2", ranksep=f"{gap:.1f}", pad="0.2", bgcolor="white")
    dot.attr(label=f"<{legend}<BR/> >", labelloc="t", fontname=_FONT, fontsize="15")
    dot.attr("node", shape="plain", fontname=_FONT, fontsize="11")
    dot.attr("edge", arrowsize="0.6", tailport="e", headport="w")
    for kind in COLUMNS:
        with dot.subgraph() as column:
            # Controllers spread over more columns where one calls another.
            column.attr(rank={"model": "same", "view": "sink"}.get(kind, ""))
            for name in (name for name in kinds if kinds[name] == kind):
                component = spec.component(name)
                link = {"href": f"#{name}", "tooltip": name} if linked and component else {}
                column.node(ids[name], node_label(name, component, spec, graph.nodes[name]), **link)
    for source, target in _drawn_edges(graph, spec):
        colour = COLUMNS[kinds[source]][1]
        if kinds[target] == "view":
            # Views are shared by everything, so their edges stay in the background.
            dot.edge(ids[source], ids[target], color=f"{colour}55")
        elif (kinds[source], kinds[target]) == ("source", "controller"):
            # A theory passes over the column of the models.
            dot.edge(ids[source], ids[target], color=colour, weight="4", minlen="2")
        else:
            dot.edge(ids[source], ids[target], color=colour, weight="4")
    return str(dot.source)


def _drawn_edges(graph: nx.DiGraph, spec: Spec) -> list[tuple[str, str]]:
    """What each controller is defined on, and the views that results end in.

    A plan may join any table before it calls a controller. Drawing those flows too would tie
    everything to everything, so they are left to mvc.json.
    """
    feeds = [(a, b) for a, b, kind in graph.edges(data="kind") if kind == "feeds"]
    defined_on = set(_definitions(spec))
    has_definition = {target for _, target in defined_on}
    views = {view.name for view in spec.views}
    inner = [
        (a, b)
        for a, b in feeds
        if b not in views and ((a, b) in defined_on or b not in has_definition)
    ]
    # An operation that follows another of its API needs no line of its own from that API.
    sources = {operation.name: _source(operation) for operation in spec.operations}
    implied = {(sources[a], b) for a, b in inner if a in sources and a != b}
    inner = [edge for edge in inner if edge not in implied]
    feeding = {source for source, _ in inner}
    shown = Counter(edge for question in spec.questions for edge in question.flow)
    to_views = sorted((e for e in feeds if e[1] in views), key=lambda e: -shown[" -> ".join(e)])
    ends = [(a, b) for a, b in to_views if a not in feeding]
    # A view that only such inner components use still shows its most common source.
    ends += [
        next(e for e in to_views if e[1] == v)
        for v in sorted({b for _, b in to_views} - {b for _, b in ends})
    ]
    return [*inner, *ends]


def draw(dot_source: str) -> str | None:
    """The graph as SVG, or None where Graphviz is missing or fails."""
    try:
        return str(graphviz.pipe_string("dot", "svg", dot_source, encoding="utf-8", quiet=True))
    except (graphviz.ExecutableNotFound, subprocess.CalledProcessError):
        return None

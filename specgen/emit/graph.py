"""The MVC graph: sources, models, controllers and views, with their interfaces."""

import html
import json
import subprocess
import textwrap
from collections.abc import Iterator
from itertools import pairwise

import graphviz
import networkx as nx

from specgen.spec.interfaces import mode_line, parameters
from specgen.spec.templates import one_line
from specgen.spec.types import Column, Component, Model, Parameter, Spec

_COLUMNS = {
    "source": ("Sources", "#57606a", "#f6f8fa"),
    "model": ("Models", "#0b5cad", "#e7f1fb"),
    "controller": ("Controllers", "#1a7f37", "#e6f5ea"),
    "view": ("Views", "#8250df", "#f3edfd"),
}
_SKELETON = ("#9a6700", "#fff4cf")
_FAINT = "#6e7781"
_FONT = "Helvetica"
_MOST_FIELDS = 7
_LINE_WIDTH = 34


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
    for source, model in ((m.source, m) for m in spec.models if m.source):
        graph.add_node(source, kind="source")
        graph.add_edge(source, model.name, kind="feeds")
    graph.add_edges_from(sorted(set(_flows(spec))), kind="feeds")
    by_table = {model.table: model.name for model in spec.models}
    for model in spec.models:
        for join in (join for join in model.joins if join.table in by_table):
            graph.add_edge(model.name, by_table[join.table], kind="refers", column=join.column)
    return graph


def _flows(spec: Spec) -> Iterator[tuple[str, str]]:
    for question in spec.questions:
        for edge in question.flow:
            source, _, target = edge.partition(" -> ")
            if spec.component(source) and spec.component(target):
                yield source, target
    by_table = {model.table: model.name for model in spec.models}
    for controller in spec.controllers:
        given = [by_table[p.table] for p in controller.inputs if p.table in by_table]
        yield from ((name, controller.name) for name in (*given, *controller.uses))


def graph_json(graph: nx.DiGraph) -> str:
    return json.dumps(nx.node_link_data(graph, edges="edges"), indent=2, ensure_ascii=False) + "\n"


def graph_dot(graph: nx.DiGraph, spec: Spec) -> str:
    dot = graphviz.Digraph("mvc")
    dot.attr(rankdir="LR", nodesep="0.22", ranksep="0.85", pad="0.2", bgcolor="white")
    dot.attr("node", shape="plain", fontname=_FONT, fontsize="11")
    dot.attr("edge", arrowsize="0.6", tailport="e", headport="w")
    ids = {name: f"{kind}_{index}" for index, (name, kind) in enumerate(graph.nodes(data="kind"))}
    kinds = [kind for kind in _COLUMNS if kind in dict(graph.nodes(data="kind")).values()]
    for kind in kinds:
        title, colour, _ = _COLUMNS[kind]
        with dot.subgraph() as column:
            column.attr(rank="same")
            column.node(kind, f"<<B>{title}</B>>", fontsize="15", fontcolor=colour)
            for name in (name for name, its_kind in graph.nodes(data="kind") if its_kind == kind):
                column.node(ids[name], _label(name, spec.component(name), spec))
    for left, right in pairwise(kinds):
        dot.edge(left, right, style="invis", weight="100")
    for source, target in _drawn_edges(graph):
        kind = graph.nodes[source]["kind"]
        if kind == graph.nodes[target]["kind"]:
            dot.edge(
                ids[source], ids[target], color=_COLUMNS[kind][1], headport="e", constraint="false"
            )
        else:
            # Views are shared by everything, so their many edges stay in the background.
            opacity = "55" if graph.nodes[target]["kind"] == "view" else "cc"
            dot.edge(ids[source], ids[target], color=_COLUMNS[kind][1] + opacity)
    return str(dot.source)


def _drawn_edges(graph: nx.DiGraph) -> list[tuple[str, str]]:
    """The flow of rows, less each edge that a longer path already implies. Joins are in the boxes."""
    feeds = nx.DiGraph([(a, b) for a, b, kind in graph.edges(data="kind") if kind == "feeds"])
    is_shortcut = {
        (a, c)
        for a, b in feeds.edges
        for c in feeds.successors(b)
        if graph.nodes[c]["kind"] == "view"
    }
    return [edge for edge in feeds.edges if edge not in is_shortcut]


def draw(dot_source: str) -> str | None:
    """The graph as SVG, or None where Graphviz is missing or fails."""
    try:
        return str(graphviz.pipe_string("dot", "svg", dot_source, encoding="utf-8", quiet=True))
    except (graphviz.ExecutableNotFound, subprocess.CalledProcessError):
        return None


def _label(name: str, component: Component | None, spec: Spec) -> str:
    _, colour, fill = _COLUMNS[component.kind if component else "source"]
    title, lines = _text(name), []
    if component:
        title = f"<B>{title}</B>"
        lines = list(_fields(component) if isinstance(component, Model) else _interface(component))
        if component.is_skeleton:
            colour, fill = _SKELETON
            is_waited_for = any(name in question.waits_for for question in spec.questions)
            title += f"  <I>{'to write' if is_waited_for else 'Python'}</I>"
    rows = [
        f'<TR><TD ALIGN="LEFT" BGCOLOR="{fill}"><FONT COLOR="{colour}">{title}</FONT></TD></TR>'
    ]
    if lines:
        body = "".join(f'{line}<BR ALIGN="LEFT"/>' for line in lines)
        rows.append(f'<TR><TD ALIGN="LEFT"><FONT POINT-SIZE="10">{body}</FONT></TD></TR>')
    frame = f'BORDER="1" COLOR="{colour}" BGCOLOR="white" CELLBORDER="0" CELLSPACING="0" CELLPADDING="4"'
    return f"<<TABLE {frame}>{''.join(rows)}</TABLE>>"


def _fields(model: Model) -> Iterator[str]:
    targets = {join.column: join.table for join in model.joins}
    columns = sorted(model.columns, key=lambda c: (c.name not in model.key, c.name not in targets))
    shown = columns if len(columns) <= _MOST_FIELDS else columns[: _MOST_FIELDS - 1]
    for column in shown:
        role = f"→ {targets[column.name]}" if column.name in targets else column.type
        yield f"{_text(column.name)} {_faint(role + ', key' * (column.name in model.key))}"
    if len(shown) < len(columns):
        yield _faint(f"and {len(columns) - len(shown)} more")


def _interface(component: Component) -> Iterator[str]:
    for parameter in component.inputs:
        yield f"+ {_text(parameter.name)} {_faint(parameter.type)}"
    if output := component.output:
        yield f"\N{MINUS SIGN} {_text(output.name)} {_faint(output.type)}"
        yield from (f"    {_faint(line)}" for line in _made_columns(output))


def _made_columns(output: Parameter) -> list[str]:
    def described(column: Column) -> str:
        return f"{column.name}:\N{NO-BREAK SPACE}{column.type}"

    text = ", ".join(map(described, output.columns))
    return textwrap.wrap(text, _LINE_WIDTH, break_long_words=False, max_lines=3, placeholder=" ...")


def _text(text: str) -> str:
    # Graphviz expands \N and its like even in HTML labels.
    return html.escape(one_line(text)).replace("\\", "\\\\")


def _faint(text: str) -> str:
    return f'<FONT COLOR="{_FAINT}">{_text(text)}</FONT>'

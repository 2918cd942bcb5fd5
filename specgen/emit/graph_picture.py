"""The MVC graph as a picture. It draws what the questions need, and lists the rest below."""

import subprocess
import textwrap
from collections import Counter
from collections.abc import Collection, Iterator

import graphviz
import networkx as nx

from specgen.emit.graph import definitions, guard_reads, source_of
from specgen.emit.graph_labels import COLUMNS, component_label, escaped, guard_label, source_label
from specgen.spec.reports.coverage import coverage
from specgen.spec.reports.needed import needed
from specgen.spec.spec import Spec

_FONT = "Helvetica"
_JOIN = "#57606a"
_SIDE_TO_SIDE = {"tailport": "e", "headport": "w"}
_CAPTION_WIDTH = 100
_MOST_IN_FULL = 20
"""With more components than this, the boxes are brief."""
_MOST_JOINS = 80
"""More lines could not be followed, and take Graphviz minutes. The boxes still name the joins."""
_MOST_LISTED = 12
"""Lines of names that are merely available."""

Edge = tuple[str, str]


def graph_dot(graph: nx.DiGraph, spec: Spec, linked: bool = False) -> str:
    """With `linked`, each component is a link to `#its_name`."""
    drawn = _drawn_part(graph, spec)
    kinds = dict(drawn.nodes(data="kind"))
    ids = {name: f"{kind}_{index}" for index, (name, kind) in enumerate(kinds.items())}
    is_brief = sum(component.name in drawn for component in spec.components) > _MOST_IN_FULL
    if is_brief:
        _name_views_in_boxes(drawn)
    dot = graphviz.Digraph("mvc")
    dot.attr(
        rankdir="LR",
        nodesep="0.18",
        ranksep="0.9" if is_brief else "0.7",
        pad="0.2",
        bgcolor="white",
    )
    dot.attr(label=_caption(drawn, spec), labelloc="b", labeljust="l", fontname=_FONT)
    dot.attr("node", shape="plain", fontname=_FONT, fontsize="11")
    dot.attr("edge", arrowsize="0.6")
    # Models spread over columns by their joins, and controllers where one calls another.
    with dot.subgraph(graph_attr={"rank": "max" if is_brief else "sink"}) as last_column:
        for name, kind in kinds.items():
            is_last = kind == "view" or (kind == "controller" and not drawn.degree(name))
            box = _box(name, drawn, spec, is_brief, linked)
            (last_column if is_last else dot).node(ids[name], **box)
    for source, target, kind in drawn.edges(data="kind"):
        dot.edge(ids[source], ids[target], **_line(kind, kinds[source], kinds[target]))
    return str(dot.source)


def draw(dot_source: str) -> str | None:
    """The graph as SVG, or None where Graphviz is missing or fails."""
    try:
        return str(graphviz.pipe_string("dot", "svg", dot_source, encoding="utf-8", quiet=True))
    except (graphviz.ExecutableNotFound, subprocess.CalledProcessError):
        return None


def _drawn_part(graph: nx.DiGraph, spec: Spec) -> nx.DiGraph:
    """An action is drawn even if no question needs it, since an effect must not be overlooked."""
    actions = [component.name for component in spec.components if component.is_action]
    names = needed(spec, also=actions) or {component.name for component in spec.components}
    # A model's box names its own source.
    sources = {source_of(c) for c in spec.controllers if c.name in names}
    drawn = nx.DiGraph()
    drawn.add_nodes_from(
        (name, node)
        for name, node in graph.nodes(data=True)
        if name in names or name in sources or "operations" in node
    )
    guards = {g.action: f"guard of {g.action}" for g in spec.guards if not g.withheld}
    for action in (action for action in guards if action in drawn):
        drawn.add_node(guards[action], kind="guard", action=action)
        drawn.add_edge(guards[action], action, kind="feeds")
    read = [(name, guards.get(action, action)) for name, action in guard_reads(spec)]
    among = graph.subgraph(names).edges(data="kind")
    joins = sorted((b, a) for a, b, kind in among if kind == "refers" and a != b)
    joins = joins if len(joins) <= _MOST_JOINS else []
    for kind, edges in (("feeds", [*_feeds(graph, spec, names), *read]), ("refers", joins)):
        drawn.add_edges_from(((a, b) for a, b in edges if a in drawn and b in drawn), kind=kind)
    return drawn


def _feeds(graph: nx.DiGraph, spec: Spec, names: Collection[str]) -> list[Edge]:
    """What each controller is defined on, and the views that results end in.

    A plan may join any table before it calls a controller. Drawing those flows too would tie
    everything to everything, so they are left to mvc.json.
    """
    feeds = [(a, b) for a, b, kind in graph.edges(data="kind") if kind == "feeds" and b in names]
    defined_on = set(definitions(spec))
    has_definition = {target for _, target in (*defined_on, *guard_reads(spec))}
    views = {view.name for view in spec.views}
    inner = [
        (a, b)
        for a, b in feeds
        if b not in views and ((a, b) in defined_on or b not in has_definition)
    ]
    # An operation that follows another of its API needs no line of its own from that API.
    sources = {operation.name: source_of(operation) for operation in spec.operations}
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


def _name_views_in_boxes(drawn: nx.DiGraph) -> None:
    """In a large graph, the lines to a few shared views would cross all the others."""
    for source, view in [edge for edge in drawn.edges if drawn.nodes[edge[1]]["kind"] == "view"]:
        drawn.nodes[source].setdefault("views", []).append(view)
        drawn.remove_edge(source, view)


def _box(name: str, drawn: nx.DiGraph, spec: Spec, is_brief: bool, linked: bool) -> dict[str, str]:
    node = drawn.nodes[name]
    if guard := spec.guard(node.get("action", "")):
        name, label = guard.action, guard_label(guard)
    elif component := spec.component(name):
        label = component_label(component, spec, is_brief, node.get("views", []))
    else:
        return {"label": source_label(name, node)}
    return {"label": label} | ({"href": f"#{name}", "tooltip": name} if linked else {})


def _line(kind: str, source: str, target: str) -> dict[str, str]:
    colour = COLUMNS[source][1]
    if kind == "refers":
        # The crow's foot is at the table that has many rows for each one of the other.
        return {"color": _JOIN, "style": "dashed", "arrowhead": "crow", "arrowsize": "0.9"}
    if target == "view":
        # Views are shared by everything, so their edges stay in the background.
        return {"color": f"{colour}55", **_SIDE_TO_SIDE}
    return {"color": colour, "weight": "4", **_SIDE_TO_SIDE}


def _caption(drawn: nx.DiGraph, spec: Spec) -> str:
    kinds = {kind for _, kind in drawn.nodes(data="kind")}
    legend = "   →   ".join(
        f'<FONT COLOR="{colour}"><B>{title}</B></FONT>'
        for kind, (title, colour, _) in COLUMNS.items()
        if kind in kinds
    )
    notes = (f'<FONT POINT-SIZE="11">{escaped(line)}</FONT>' for line in _notes(drawn, spec))
    rows = "".join(f'<TR><TD ALIGN="LEFT">{line}</TD></TR>' for line in (" ", legend, *notes))
    return f'<<TABLE BORDER="0" CELLPADDING="1">{rows}</TABLE>>'


def _notes(drawn: nx.DiGraph, spec: Spec) -> Iterator[str]:
    if any(kind == "refers" for *_, kind in drawn.edges(data="kind")):
        yield "A dashed line is a join, from one row to many."
    if spec.apis:
        yield from textwrap.wrap(" ".join(coverage(spec).sentences()), _CAPTION_WIDTH)
    if rest := [component.name for component in spec.components if component.name not in drawn]:
        text = f"Also available, and needed by no question ({len(rest):,}): {', '.join(rest)}."
        yield from textwrap.wrap(text, _CAPTION_WIDTH, max_lines=_MOST_LISTED, placeholder=" ...")

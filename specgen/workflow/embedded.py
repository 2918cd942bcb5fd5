"""The workflow as a graph that a caller runs, with the caller's own checkpointer."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

from langgraph.graph.state import CompiledStateGraph
from langgraph.types import Checkpointer

from specgen.apis.tool_lists import refresh_tool_lists
from specgen.project.folder import Folder
from specgen.project.seeds import read_seeds
from specgen.workflow.graph import MOST_STEPS, workflow_graph
from specgen.workflow.nodes import Nodes
from specgen.workflow.runner import open_nodes
from specgen.workflow.tracing import WORKFLOW
from specgen.workflow.workspace import BuildRequest, exclusive


def embedded_workflow(
    folder: Folder, request: BuildRequest, checkpointer: Checkpointer
) -> CompiledStateGraph[Any, Any, Any, Any]:
    graph = workflow_graph(folder, _Session(folder, request).during)
    compiled = graph.compile(checkpointer=checkpointer, name=WORKFLOW)
    return compiled.with_config(recursion_limit=MOST_STEPS)


class _Session:
    """Holds the worker from one node to the next, and holds nothing while a review waits."""

    def __init__(self, folder: Folder, request: BuildRequest) -> None:
        self._root, self._request = folder.root, request
        self._resources = ExitStack()
        self._nodes: Nodes | None = None

    @contextmanager
    def during(self, node: str) -> Iterator[Nodes]:
        folder = Folder.open(self._root)
        # The lock is taken for each node, since LangGraph may run each on another thread.
        with exclusive(folder):
            try:
                nodes = self._nodes = self._nodes or self._open(folder)
                yield nodes
                if node == "emit":
                    nodes.workspace.finish()
            except BaseException:
                self._close()
                raise
            if node == "emit" or nodes.workspace.waiting():
                self._close()

    def _open(self, folder: Folder) -> Nodes:
        folder = folder.seen_by(folder.settings.seed_scope)
        refresh_tool_lists(folder)
        seeds = read_seeds(folder.root, lambda _: None)
        nodes = self._resources.enter_context(open_nodes(folder, seeds, self._request))
        # The checkpoints of `specgen build` name drafts that this run will replace.
        nodes.workspace.checkpoints.unlink(missing_ok=True)
        return nodes

    def _close(self) -> None:
        self._nodes = None
        self._resources.close()

"""The agent as a LangGraph graph: alone, and as a node of a caller's own."""

import asyncio
import json
import sys
from dataclasses import dataclass

import pytest
from langchain_core.messages import AIMessage
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.graph import START, MessagesState, StateGraph
from langgraph.types import Command
from support import run
from support.action_domains import GUARDED, calls, hire_shop

import specgen

pytestmark = pytest.mark.slow

ANN = {"user": "ann", "scope": "ann"}
CONFIG = {"configurable": {"thread_id": "1"}}
END_HIRE = {"messages": [("user", "End hire 1")]}
COUNT = {"messages": [("user", "How many hires are there?")]}


@dataclass
class Login:
    user: str
    scope: str
    theme: str = "dark"


@pytest.fixture(scope="module")
def domain(tmp_path_factory):
    with specgen.Domain(hire_shop(tmp_path_factory.mktemp("shop"), GUARDED)) as domain:
        yield domain


@pytest.fixture
def done(domain):
    (domain.path / "calls.jsonl").unlink(missing_ok=True)
    return lambda: [(call["hire_id"], *call["who"]) for call in calls(domain.path)]


@pytest.fixture(params=["alone", "nested"])
def graph(request, domain):
    if request.param == "alone":
        return specgen.agent_graph(domain, checkpointer=InMemorySaver())
    outer = StateGraph(MessagesState, Login).add_node("shop", specgen.agent_graph(domain))
    return outer.add_edge(START, "shop").compile(InMemorySaver())


def waiting(state):
    (interrupt,) = state["__interrupt__"]
    return interrupt.value


def resumed(graph, answer, context=ANN):
    return graph.invoke(Command(resume=answer), CONFIG, context=context)


def proposed(graph):
    assert waiting(graph.invoke(END_HIRE, CONFIG, context=ANN))["kind"] == "fact"
    state = resumed(graph, True)
    assert waiting(state)["kind"] == "confirmation"
    return state


def test_it_draws_with_all_its_edges(domain):
    edges = {(edge.source, edge.target) for edge in specgen.agent_graph(domain).get_graph().edges}
    waits = ["await_fact", "await_confirmation"]
    assert edges == {
        ("__start__", "respond"),
        *((node, after) for node in ("respond", "decide") for after in (*waits, "__end__")),
        *((wait, "decide") for wait in waits),
    }


def test_a_follow_up_needs_only_the_messages(domain):
    graph = specgen.agent_graph(domain)
    state = graph.invoke({"messages": "How many drill hires are there?"}, context=ANN)
    state = graph.invoke({"messages": [*state["messages"], "What about saw?"]}, context=ANN)
    assert set(state) == {"messages", "reply"}
    assert json.loads(json.dumps(state["reply"])) == state["reply"]
    assert state["reply"]["rows"] == [[1]] and "saw" in state["reply"]["question"]
    assert [message.type for message in state["messages"]] == ["human", "ai"] * 2
    assert state["messages"][-1].content == state["reply"]["result"]


def test_the_caller_comes_from_the_run_and_never_from_the_state(domain):
    graph = specgen.agent_graph(domain)
    ann = graph.invoke(COUNT | {"user": "bob", "scope": "bob"}, context=ANN)
    bob = graph.invoke(COUNT, {"configurable": {"user": "bob", "scope": "bob"}})
    assert (ann["reply"]["rows"], bob["reply"]["rows"]) == ([[3]], [[1]])
    assert graph.invoke(COUNT | ANN)["reply"]["status"] == "error"
    history = {"messages": [*ann["messages"], "What about saw?"]}
    assert graph.invoke(history, context=Login("bob", "bob"))["reply"]["status"] != "answered"


def test_a_fact_and_then_a_yes_perform_it(graph, done):
    assert "End hire 1" in waiting(proposed(graph))["message"]
    assert done() == []
    state = resumed(graph, "Yes, please")
    assert "__interrupt__" not in state and done() == [(1, "ann", "ann")]
    assert [message.type for message in state["messages"]] == ["human", "ai"] * 3


@pytest.mark.parametrize("answer", [False, "no", "yes, but not today", "maybe"])
def test_other_words_perform_nothing(graph, done, answer):
    proposed(graph)
    resumed(graph, answer)
    assert done() == []


def test_what_is_not_an_answer_or_not_the_askers_is_asked_again(graph, done):
    proposed(graph)
    for answer in (1, {"approved": False}, ["yes"], " "):
        assert "True, False" in waiting(resumed(graph, answer))["problem"]
    for context in ({"user": "bob", "scope": "ann"}, None):
        assert "user and the scope" in waiting(resumed(graph, True, context))["problem"]
    assert done() == []
    resumed(graph, True)
    assert len(done()) == 1


def test_a_new_message_never_confirms(domain, graph, done):
    proposal = waiting(proposed(graph))["proposal"]["id"]
    graph.invoke({"messages": "yes"}, CONFIG, context=ANN)
    assert done() == []
    if graph.name == "specgen":  # A caller's graph forgets an interrupted node's messages.
        assert "dropped" in domain.confirm(proposal, **ANN).result


def test_a_replayed_resume_performs_once_and_gives_the_outcome(domain, done):
    graph = specgen.agent_graph(domain, checkpointer=InMemorySaver())
    proposed(graph)
    first = resumed(graph, True)["reply"]
    before = next(s for s in graph.get_state_history(CONFIG) if s.next == ("decide",))
    again = graph.invoke(None, before.config, context=ANN)["reply"]
    assert (again["status"], again["result"]) == ("done", first["result"])
    assert len(done()) == 1


def test_it_streams_and_runs_asynchronously(graph, done):
    async def converse():
        await graph.ainvoke(END_HIRE, CONFIG, context=ANN)
        await graph.ainvoke(Command(resume="yes"), CONFIG, context=ANN)

    asyncio.run(converse())
    options = {"context": ANN, "stream_mode": "messages", "subgraphs": True}
    said = [part[0] for _, part in graph.stream(Command(resume=True), CONFIG, **options)]
    assert any(isinstance(message, AIMessage) and "Done" in message.text for message in said)
    assert len(done()) == 1


def test_without_a_question_it_says_so(domain):
    with pytest.raises(specgen.SpecgenError, match="no human message"):
        specgen.agent_graph(domain).invoke({"messages": [("ai", "Hello")]})


ONE_RUN = """
import sys
from langgraph.checkpoint.sqlite import SqliteSaver
from langgraph.graph import START, MessagesState, StateGraph
from langgraph.types import Command
import specgen

with specgen.Domain(sys.argv[1]) as domain, SqliteSaver.from_conn_string("threads.db") as saver:
    outer = StateGraph(MessagesState).add_node("shop", specgen.agent_graph(domain))
    graph = outer.add_edge(START, "shop").compile(saver)
    config = {"configurable": {"thread_id": "1", "user": "ann", "scope": "ann"}}
    if not graph.get_state(config).interrupts:
        graph.invoke({"messages": "End hire 1"}, config)
    graph.invoke(Command(resume=True), config)
"""


def test_another_process_resumes_it(domain, done, tmp_path):
    for expected in ([], [(1, "ann", "ann")]):
        finished = run(sys.executable, "-c", ONE_RUN, domain.path, cwd=tmp_path)
        assert (finished.returncode, done()) == (0, expected), finished.stderr

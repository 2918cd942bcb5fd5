"""A conversation as a LangGraph graph.

    respond -> the end, or: await_fact or await_confirmation -> decide -> the same again

A node runs again from its top when it is resumed, so the two that interrupt do nothing else.
"""

import secrets
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated, Any, Literal, Protocol, TypedDict

from langchain_core.messages import AIMessage, AnyMessage, HumanMessage
from langgraph.config import get_config
from langgraph.graph import END, START, StateGraph, add_messages
from langgraph.graph.state import CompiledStateGraph
from langgraph.runtime import get_runtime
from langgraph.types import Checkpointer, interrupt

from specgen.agent.conversation.stored import StoredConversation
from specgen.agent.reply import Reply
from specgen.diagnostics import SpecgenError
from specgen.text.names import digest

_NAME = "specgen"
_NOT_THE_ASKER = "Resume with the user and the scope of the run that asked."
_NOT_AN_ANSWER = "Resume with True, False, or the person's own words."

Update = dict[str, Any]


class Context(TypedDict, total=False):
    user: str
    scope: str | int


class Input(TypedDict):
    messages: Annotated[list[AnyMessage], add_messages]


class Output(Input):
    reply: dict[str, Any]


class State(Output):
    asker: str
    """A digest, which only tells whether the same caller has resumed. It grants nothing."""
    answer: str
    problem: str
    """Why the last resume was not taken."""


class Conversations(Protocol):
    def conversation(
        self, user: str | None = None, *, scope: str | int | None = None, id: str
    ) -> StoredConversation: ...


def agent_graph(
    domain: Conversations, *, checkpointer: Checkpointer = None
) -> CompiledStateGraph[Any, Any, Any, Any]:
    """A `Domain`'s agent, which takes and gives `messages`, and interrupts for the person.

    The run's context says who the `user` is, and their `scope`.
    """
    nodes = _Nodes(domain)
    graph = StateGraph(State, Context, input_schema=Input, output_schema=Output)
    graph.add_node("respond", nodes.respond)
    graph.add_node("decide", nodes.decide)
    graph.add_edge(START, "respond")
    for name, node in (("await_fact", _await_fact), ("await_confirmation", _await_confirmation)):
        graph.add_node(name, node)
        graph.add_edge(name, "decide")
    for name in ("respond", "decide"):
        graph.add_conditional_edges(name, _next, ["await_fact", "await_confirmation", END])
    return graph.compile(checkpointer, name=_NAME)


@dataclass(frozen=True)
class _Nodes:
    domain: Conversations

    def respond(self, state: State) -> Update:
        """A message never confirms, since another node or a model may have written it."""
        asked = [message for message in state["messages"] if isinstance(message, HumanMessage)]
        if not asked:
            raise SpecgenError("no-question", "There is no human message to answer.")
        question = str(asked[-1].text)
        if place := _place(state):
            conversation = self._open(place["conversation"])
            if reply := conversation.follow(place["exchange"], question, may_decide=False):
                return _replied(conversation, reply)
        # A history that was forked or has expired starts afresh, so no follow-up is misread.
        conversation = self._open(secrets.token_hex(16))
        return _replied(conversation, conversation.ask(question))

    def decide(self, state: State) -> Update:
        place, answer = _place(state), state["answer"]
        conversation = self._open(place["conversation"])
        if _asker(conversation) != state["asker"]:
            return {"problem": _NOT_THE_ASKER}
        if not answer:
            return {"problem": _NOT_AN_ANSWER}
        reply = conversation.follow(place["exchange"], answer, may_decide=True)
        # A resume that is replayed finds the conversation further on, and gets the outcome.
        reply = reply or conversation.withdraw(state["reply"]["proposal"]["id"])
        return _replied(conversation, reply, HumanMessage(answer))

    def _open(self, conversation_id: str) -> StoredConversation:
        user, scope = _caller()
        return self.domain.conversation(user, scope=scope, id=conversation_id)


def _await_fact(state: State) -> Update:
    answer = _interrupted("fact", state)
    return {"answer": str(answer) if type(answer) in (int, float) else _in_words(answer)}


def _await_confirmation(state: State) -> Update:
    return {"answer": _in_words(_interrupted("confirmation", state))}


def _interrupted(kind: Literal["fact", "confirmation"], state: State) -> Any:
    reply = state["reply"]
    shown = {"message": reply["result"], "proposal": reply["proposal"]}
    return interrupt({"kind": kind, **shown, "problem": state["problem"]})


def _in_words(answer: Any) -> str:
    """Empty if it is not an answer. Being truthy, as {"approved": False} is, does not count."""
    if isinstance(answer, bool):
        return "yes" if answer else "no"
    return answer.strip() if isinstance(answer, str) else ""


def _next(state: State) -> str:
    status, proposal = state["reply"]["status"], state["reply"]["proposal"]
    if not proposal or status not in ("confirm", "clarify"):
        return END
    return "await_fact" if proposal["missing"] else "await_confirmation"


def _replied(conversation: StoredConversation, reply: Reply, *before: HumanMessage) -> Update:
    place = {"conversation": conversation.id, "exchange": conversation.exchange_id}
    message = AIMessage(reply.result, name=_NAME, response_metadata={_NAME: place})
    return {
        "messages": [*before, message],
        "reply": reply.model_dump(mode="json"),
        "asker": _asker(conversation),
        "problem": "",
    }


def _place(state: State) -> Mapping[str, str]:
    """Where the last reply left the conversation. Each caller's conversations are apart."""
    places = (message.response_metadata.get(_NAME) for message in reversed(state["messages"]))
    return next(filter(None, places), {})


def _asker(conversation: StoredConversation) -> str:
    caller = conversation.memory.caller()
    return digest(conversation.id, caller.user, caller.scope)


def _caller() -> tuple[str | None, str | int | None]:
    """From the run's context, which a caller's graph may give any class, or else its config."""
    for source in (get_runtime().context, get_config().get("configurable")):
        user, scope = (
            source.get(name) if isinstance(source, Mapping) else getattr(source, name, None)
            for name in ("user", "scope")
        )
        if user is not None and not (isinstance(user, str) and user):
            raise SpecgenError("bad-value", "The run's `user` must be a text that is not empty.")
        if (user, scope) != (None, None):
            return user, scope
    return None, None

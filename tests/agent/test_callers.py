"""One agent serves callers of every scope, and each sees only their own rows and values."""

import pytest
from support import built

from specgen.agent.agent import Agent
from specgen.engine.caller import Caller
from specgen.project.folder import Folder

FILES = {
    "data/orders.csv": "shop,id,city,amount\nelm,1,Lima,10\nelm,2,Oslo,20\noak,1,Quito,700\n",
    "domain.yaml": "seed_scope: elm\ntables: {orders: {scope: shop}}\n",
    "questions.yaml": "- {question: What is the total amount of orders?, answer: 30}\n",
}
ELM, OAK = Caller(scope="elm"), Caller(scope="oak")


@pytest.fixture(scope="module")
def agent(tmp_path_factory):
    with built(tmp_path_factory.mktemp("shops"), FILES) as domain:
        agent = Agent(Folder.open(domain.path), None)
        yield agent
        agent.close()


def test_a_recalled_plan_reads_the_rows_of_its_caller(agent):
    question = "What is the total amount of orders?"
    replies = [agent.ask(question, caller).reply for caller in (ELM, OAK, ELM, Caller())]
    assert [reply.rows for reply in replies] == [[[30]], [[700]], [[30]], []]
    assert replies[-1].status == "error"


def test_a_value_is_known_only_in_its_own_scope(agent):
    question = "How many orders are there in Quito?"
    assert agent.ask(question, OAK).reply.rows == [[1]]
    assert agent.ask(question, ELM).reply.status == "gap"


def test_facts_come_with_the_caller(agent):
    plan = "known_fact(me, town, Answer)"
    ann = Caller("ann", "elm", [("me", "town", "Lima")])
    assert agent.run(plan, ann).result.rows == [["Lima"]]
    assert agent.run(plan, ELM).result.rows == []

import pytest
from support import built

from specgen.engine.caller import Caller
from specgen.planning.change_requests import asks_for_a_change
from specgen.planning.request import Background, Request, Turn
from specgen.project.folder import Folder
from specgen.project.storage import built_spec

FILES = {
    "data/orders.csv": "order_id,item,status,refund,close_date\n1,Lamp,paid,0,2025-01-01\n",
    "data/books.csv": "book_id,title\n1,Emma\n",
}
REQUESTS = """Order a Lamp
order Lamp
Order 2 Lamps
Order a Lamp by 6 pm
Order me the cheapest Lamp
I want to order a Lamp
I\u2019d like to cancel order 1
Hi, can you please refund order 1?
Is it possible to cancel order 1?
Refund order 1
Cancel orders with the status paid
Delete all paid orders
Book a table for two
Mark order 1 as paid
Set the status of order 1 to paid
Return my Lamp
The Lamp is broken. Please refund it.
List the paid orders, then cancel them"""
QUESTIONS = """Order count by month
Order status by item
Order 1
Order 1 status
Orders by month
Order the books by title
Order the books alphabetically
Refund total by item
Book titles
Close date of order 1
Change in refund by month
Add up the refunds
Create a bar chart of orders by status
Update me on the orders
Return the titles of all books
I want to know how many orders were cancelled
Can you list the orders?
Who did order a Lamp?
How do I cancel an order?"""


@pytest.fixture(scope="module")
def domain(tmp_path_factory):
    with built(tmp_path_factory.mktemp("shop"), FILES) as opened:
        yield opened


@pytest.fixture(scope="module")
def spec(domain):
    return built_spec(Folder.open(domain.path))


def test_requests_are_told_from_questions(spec):
    texts = [*REQUESTS.splitlines(), *QUESTIONS.splitlines()]
    found = [text for text in texts if asks_for_a_change(Request(spec, text, Caller()))]
    assert found == REQUESTS.splitlines()


def test_after_an_answer_a_weak_verb_refines_it(spec):
    after = Background([Turn(question="List the orders", status="answered")])
    texts = ["Remove the paid ones", "Remove my Lamp", "Cancel the paid ones"]
    found = [asks_for_a_change(Request(spec, t, Caller(), background=after)) for t in texts]
    assert found == [False, True, True]


def test_with_no_model_a_request_is_a_gap(domain):
    reply = domain.ask("Order a Lamp")
    assert (reply.status, "asks for a change" in reply.result) == ("gap", True)

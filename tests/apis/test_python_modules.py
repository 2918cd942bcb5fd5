"""A Python module's typed functions as operations."""

import pytest
from support import built, rows, write_files
from support.fake_service import seeds
from support.operations import Operations

from specgen.diagnostics import SpecgenError

pytestmark = pytest.mark.slow
MODULE = '''
from __future__ import annotations

import asyncio
from collections.abc import AsyncIterator, Iterator
from dataclasses import dataclass
from datetime import date, timedelta
from decimal import Decimal
from enum import Enum
from os.path import join
from typing import NotRequired, TypedDict

from pydantic import BaseModel

print("Loading prices")
CHARGED = []

class Speed(Enum):
    SLOW = "slow"
    FAST = "fast"

class Line(TypedDict):
    sku: str
    count: NotRequired[int]

@dataclass
class Basket:
    id: int
    lines: list[Line]

class Quote(BaseModel):
    price: Decimal
    arrives: date

def baskets() -> Iterator[Basket]:
    """Every open basket."""
    yield Basket(1, [{"sku": "pen", "count": 2}, {"sku": "ink"}])
    yield Basket(2, [{"sku": "pen", "count": 3}])

async def quote(sku: str, /, sent: date, *, speed: Speed = Speed.SLOW) -> Quote | None:
    await asyncio.sleep(0)
    price = {"pen": Decimal("1.5"), "ink": Decimal(4)}.get(sku)
    days = timedelta(1 if speed is Speed.FAST else 5)
    return price and Quote(price=price, arrives=sent + days)

async def skus() -> AsyncIterator[str]:
    yield "pen"

def length(basket: Basket) -> int:
    return 10 // len(basket.lines)

def charge(amount: int, idempotency_key: str) -> None:
    if amount < 0:
        raise ValueError("The amount is negative")
    CHARGED.append((amount, idempotency_key))
    assert amount < 100

def untyped(sku) -> int: ...
def _hidden() -> int: ...
'''
FILES = {
    "domain.yaml": "apis:\n  pricing: {python: ourshop.pricing, reads: [b*, quote, skus, length]}",
    "ourshop/__init__.py": "",
    "ourshop/pricing.py": MODULE,
}
WORTH = (
    "baskets([], B), unnest(B, lines, L),"
    " call_for_each(L, quote([sku = col(lines_sku), sent = '2024-02-28', speed = fast]), Q),"
    " summarize(Q, [arrives], [worth = sum(price * coalesce(lines_count, 1))], Answer)"
)
LENGTH = "pricing_length([basket = [id = 1, lines = [{}]]], Answer)"


@pytest.fixture(scope="module")
def shop(tmp_path_factory):
    plans = seeds(WORTH, LENGTH.format("[sku = pen]"), "skus([], Answer)")
    with built(tmp_path_factory.mktemp("shop"), FILES | {"questions.jsonl": plans}) as domain:
        yield domain


def test_functions_are_called_with_the_types_that_they_declare(shop):
    assert rows(shop, WORTH) == [["2024-02-29", 11.5]]
    assert rows(shop, LENGTH.format("[sku = pen], [sku = ink]")) == [[5]]
    assert rows(shop, "skus([], Answer)") == [["pen"]]


@pytest.mark.parametrize(
    ("plan", "said"),
    [
        (LENGTH.format(""), "raised ZeroDivisionError"),
        ("quote([sku = nib, sent = '2024-01-01'], Answer)", "found no record"),
        ("quote([sku = pen, sent = soon], Answer)", "should be written as"),
        ("quote([sku = pen, sent = '2024-01-01', speed = quick], Answer)", "slow|fast"),
    ],
)
def test_a_failure_is_an_error(shop, plan, said):
    reply = shop.run(plan)
    assert reply.status == "error" and said in reply.result


def test_a_function_is_an_action_unless_it_is_listed_as_a_read(tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(tmp_path)
    pricing = Operations(tmp_path, FILES)
    assert list(pricing.catalog) == ["baskets", "quote", "skus", "pricing_length", "charge"]
    assert pricing.warnings == [
        "pricing: untyped is left out, since its parameter sku has no annotation."
    ]
    assert pricing.catalog["charge"].operation.has_effect
    outcomes = [pricing.perform("charge", amount=amount).status for amount in (5, -1, 100, "x")]
    assert outcomes == ["done", "refused", "unknown", "not_sent"]
    from ourshop.pricing import CHARGED

    assert CHARGED == [(5, "key-1"), (100, "key-1")]


def test_a_module_that_cannot_be_imported_is_reported(tmp_path):
    files = {"domain.yaml": "apis:\n  broken: {python: broken}", "broken.py": "import not_there"}
    with pytest.raises(SpecgenError, match="broken cannot be imported: ModuleNotFoundError"):
        Operations(tmp_path, files)


def test_check_reports_a_function_that_has_changed_or_gone(shop):
    edited = MODULE.replace("def skus", "def _skus").replace("sent: date", "sent: str")
    write_files(shop.path, {"ourshop/pricing.py": edited})
    try:
        found = {finding.code: finding.message for finding in shop.findings()}
    finally:
        write_files(shop.path, FILES)
    assert "Parameters changed: sent." in found["operation-changed"]
    assert "skus is gone" in found["operation-removed"]


def test_an_open_domain_follows_an_edit_to_the_module(shop):
    write_files(shop.path, {"ourshop/pricing.py": MODULE.replace('yield "pen"', 'yield "quill"')})
    try:
        assert rows(shop, "skus([], Answer)") == [["quill"]]
    finally:
        write_files(shop.path, FILES)

"""A shop of 200 tenants, whose every value says whose it is. Its tools can be made to wait."""

import json
import os
import re
import time

from support import built
from support.norms_domains import LIBRARY, LIBRARY_TEXT

TENANTS = [f"t{number:03}" for number in range(200)]
BIG = 123456789012345678
TOTAL = "What is the total amount of orders?"
WAITING_PLAN = "get_orders(T), patience(T, Answer)"

SETTINGS = """
name: shop
seed_scope: t000
limits: {seconds: 300}
tables:
  orders: {scope: tenant, columns: {serial: {type: integer}}}
glossary:
  patience: {table: orders, type: number}
actions:
  ship:
    means: Ships an order.
    summary: Ship order {order_id}
    arguments:
      order_id: integer
      note: {required: false}
    ownership: {argument: order_id, row_of: orders.order_id}
  recall_unit:
    means: Recalls a unit.
    arguments: {serial: integer}
"""

SEEDS = f"""
- question: {TOTAL}
- question: Ship order 1
  plan: ship([order_id = 1], Answer).
"""

# A call that waits adds its process id to signals/waiting, and goes on once signals/go exists.
TOOLS = """
import json
import os
import time
from pathlib import Path

SIGNALS = Path(__file__).parents[2] / "signals"


def _add(name, line):
    with (SIGNALS / name).open("a") as file:
        file.write(json.dumps(line) + "\\n")


def _wait():
    _add("waiting", os.getpid())
    while not (SIGNALS / "go").exists():
        time.sleep(0.02)


def patience(orders):
    if SIGNALS.exists():
        _wait()
    return [{**order, "patience": 1} for order in orders]


def ship(order_id, note, *, caller, idempotency_key):
    if note == "wait":
        _wait()
    _add("done", [idempotency_key, caller.user, caller.scope, order_id])


def recall_unit(serial, *, caller, idempotency_key):
    _add("done", [idempotency_key, caller.user, caller.scope, serial])
"""


def order_of(tenant, place=1):
    return int(tenant[1:]) * 2 + place


def total_of(tenant):
    return 2 * (1000 + int(tenant[1:]))


def tenants_in(text):
    return set(re.findall(r"\bt\d{3}\b", text))


def tenant_shop(parent):
    """Build the shop in a folder of `parent`, and return it."""
    orders = "".join(
        f"{order_of(t, place)},{t},{item} {t},{total_of(t) // 2},{BIG + order_of(t, place)}\n"
        for t in TENANTS
        for place, item in enumerate(["anvil", "bellows"], 1)
    )
    files = {
        "domain.yaml": SETTINGS,
        "questions.yaml": SEEDS,
        "data/orders.csv": f"order_id,tenant,item,amount,serial\n{orders}",
        "tools/shop.py": TOOLS,
        "norms/lending.pl": LIBRARY,
        "docs/lending.md": LIBRARY_TEXT,
    }
    built(parent / "shop", files).close()
    return parent / "shop"


class Signals:
    """What the shop's tools have done since this was made."""

    def __init__(self, shop):
        self._folder = shop.parent / "signals"
        self._folder.mkdir(exist_ok=True)
        for file in self._folder.iterdir():
            file.unlink()

    def done(self):
        return self._lines("done")

    def waiting_process(self):
        return eventually(lambda: self._lines("waiting"))[-1]

    def go(self):
        (self._folder / "go").touch()

    def _lines(self, name):
        file = self._folder / name
        return [json.loads(line) for line in file.read_text().splitlines()] if file.exists() else []


def eventually(condition):
    deadline = time.monotonic() + 120
    while not (value := condition()):
        assert time.monotonic() < deadline, "It did not happen."
        time.sleep(0.02)
    return value


def has_ended(process_id):
    try:
        os.kill(process_id, 0)
    except ProcessLookupError:
        return True
    return False

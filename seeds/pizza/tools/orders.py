"""The example's actions. A real app would call its order service, and these edit a CSV file."""

import csv
import datetime
from pathlib import Path

import specgen

DATA = Path(__file__).parents[1] / "data"


def place_order(
    restaurant: str, dish: str, tier: str, price: float, quantity: int
) -> dict[str, int]:
    sellers = {r["restaurant_id"] for r in _read("restaurants") if r["name"] == restaurant}
    offers = [
        item["menu_item_id"]
        for item in _read("menu_items")
        if item["restaurant_id"] in sellers
        and (item["dish"], item["tier"], float(item["price"])) == (dish, tier, price)
    ]
    if not offers:
        raise specgen.Declined(f"{restaurant} no longer sells that.")
    orders = _read("orders")
    order_id = max(int(order["order_id"]) for order in orders) + 1
    order = {
        "order_id": str(order_id),
        "menu_item_id": offers[0],
        "ordered_at": f"{datetime.datetime.now(datetime.UTC):%Y-%m-%d %H:%M:%S}",
        "quantity": str(quantity),
        "status": "placed",
    }
    _save([*orders, order])
    return {"order_id": order_id}


def cancel_order(order_id: int) -> None:
    orders = _read("orders")
    _save([o | {"status": "cancelled"} if o["order_id"] == str(order_id) else o for o in orders])


def _read(table: str) -> list[dict[str, str]]:
    with (DATA / f"{table}.csv").open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def _save(orders: list[dict[str, str]]) -> None:
    """The file is replaced in one step, so that a crash cannot leave half of it."""
    partial = DATA / ".orders.partial"
    with partial.open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, list(orders[0]), lineterminator="\n")
        writer.writeheader()
        writer.writerows(orders)
    partial.replace(DATA / "orders.csv")

"""A small shop with nested records, as a service and its description."""

import json
from urllib.parse import unquote

from support.fake_service import (
    INTEGER,
    NUMBER,
    TEXT,
    FakeService,
    Reply,
    description,
    list_of,
    operation,
    record,
)

ORDERS = [
    {
        "orderId": 1,
        "customer": "ann",
        "total": 30,
        "placedAt": "2024-03-01T01:30:00+02:00",
        "shipTo": {"city": "Lima"},
        "items": [
            {"sku": "pen", "price": 10, "options": {"colour": "red", "size": "S"}},
            {"sku": "ink", "price": 20, "options": {}},
        ],
        "payments": {"2024-03-01": {"amount": 5}, "2024-03-02": {"amount": 25}},
    },
    {"orderId": 2, "customer": "ann", "total": 10, "items": [{"sku": "pen", "price": 10}]},
    {"orderId": 3, "customer": "bob", "total": 7, "items": [], "shipTo": None},
]
CUSTOMERS = {
    "ann": {"customer": "ann", "credit": 100, "orders": [1, 2]},
    "bob": {"customer": "bob", "credit": 50, "orders": [3]},
}
_ITEM = record(sku=TEXT, price=NUMBER, options={"additionalProperties": TEXT})
_ORDER = record(
    ["orderId"],
    orderId=INTEGER,
    customer=TEXT,
    total=NUMBER,
    placedAt=TEXT | {"format": "date-time"},
    shipTo=record(city=TEXT),
    items=list_of(_ITEM),
    payments={"type": "object", "additionalProperties": record(amount=NUMBER)},
)
_CUSTOMER = record(customer=TEXT, credit=NUMBER, orders=list_of(INTEGER))
_LINE = record(["sku"], sku=TEXT, howMany=INTEGER | {"minimum": 1})
PATHS = {
    "GET /orders": operation("listOrders", list_of(_ORDER), customer=TEXT, page=INTEGER),
    "GET /orders/{orderId}": operation("getOrder", _ORDER, path={"orderId": INTEGER}),
    "GET /customers/{customer}": operation("getCustomer", _CUSTOMER, path={"customer": TEXT}),
    "GET /parcels": operation("trackParcel", record(place=TEXT), orderId=INTEGER),
    "POST /quotes": operation(
        "quote", record(count=INTEGER), body=record(["lines"], lines=list_of(_LINE))
    ),
    "POST /cancel": operation(
        "cancelOrder", record(status=TEXT), body=record(["orderId"], orderId=INTEGER, why=TEXT)
    ),
}
SETTINGS = """
apis:
  shop:
    openapi: apis/shop.json
    url_env: SHOP_URL
    token_env: SHOP_TOKEN
    reads: [quote]
"""
FILES = {"domain.yaml": SETTINGS, "apis/shop.json": description(PATHS)}


def shop_service():
    return FakeService(
        orders=_orders,
        customers=lambda request: _found(CUSTOMERS.get(unquote(request.path.split("/")[2]))),
        parcels=lambda request: {"place": f"depot {request.query['orderId']}"},
        quotes=lambda request: {"count": len(json.loads(request.body)["lines"])},
        cancel=lambda request: {"status": "cancelled"},
    )


def _orders(request):
    if key := request.path.removeprefix("/orders").strip("/"):
        return _found(next((order for order in ORDERS if str(order["orderId"]) == key), None))
    wanted = [o for o in ORDERS if request.query.get("customer") in (None, o["customer"])]
    start = 2 * (int(request.query.get("page", 1)) - 1)
    return wanted[start : start + 2]


def _found(row):
    return row or Reply({"detail": "It is not there."}, 404)

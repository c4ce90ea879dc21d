"""Totals an order, with shipping. Its bug: it spreads the shipping over each item's quantity, which may be 0."""

from typing import Any

SHIPPING = 4.9


class Invalid(Exception):
    pass


def amount(item: Any, name: str) -> float:
    value = item.get(name) if isinstance(item, dict) else None
    if isinstance(value, bool) or not isinstance(value, (int, float)) or not 0 <= value < 1e9:
        raise Invalid(f"an item has no valid {name}")
    return float(value)


def total(order: Any) -> float:
    if not isinstance(order, dict) or not isinstance(order.get("items"), list):
        raise Invalid("an order has a list of items")
    result = 0.0
    for item in order["items"]:
        quantity = amount(item, "quantity")
        result += quantity * (amount(item, "price") + SHIPPING / quantity)
    return round(result, 2)

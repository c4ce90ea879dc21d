"""Prices an order, as a function and as a script. Its imports are those that such a script usually has."""

import argparse
import dataclasses
import datetime
import decimal
import json
import logging
import pathlib
import sys
from typing import Any


@dataclasses.dataclass
class Item:
    sku: str
    price: decimal.Decimal
    count: int


def read_item(item: Any) -> Item:
    if not isinstance(item, dict) or not isinstance(item.get("sku"), str):
        raise ValueError("an item needs a sku")
    if type(item.get("price")) not in (int, float) or not 0 <= item["price"] < 1e6:
        raise ValueError("an item needs a price")
    if type(item.get("count")) is not int or not 0 < item["count"] < 1000:
        raise ValueError("an item needs a count")
    return Item(item["sku"], decimal.Decimal(item["price"]), item["count"])


def total(text: str) -> dict[str, str]:
    try:
        order = json.loads(text)
        if not isinstance(order, dict) or not isinstance(order.get("items"), list):
            raise ValueError("an order needs items")
        day = datetime.date.fromisoformat(str(order.get("day")))
        amount = sum((item.price * item.count for item in map(read_item, order["items"])), decimal.Decimal())
    except (ValueError, RecursionError):
        logging.debug("refused")
        return {"error": "not an order"}
    if order.get("coupon") == "half" and day.weekday() == 0:
        amount /= 2
    return {"total": f"{amount:.2f}"}


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("--out", type=pathlib.Path)
    parser.parse_args()
    print(json.dumps(total(sys.stdin.buffer.read().decode(errors="replace"))))

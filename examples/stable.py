#!/usr/bin/env python3
"""Totals an order. The result depends only on the order's value, so `jostle probe` finds nothing."""

import json
import sys

order = json.load(sys.stdin.buffer)
total = sum(item["price"] * item["quantity"] for item in order["items"])
print(json.dumps({"id": order["id"], "customer": order["customer"]["name"], "total": total}))

"""Reads a command as JSON and fails in the way that it names. See record."""
import json
import logging
import sys
import threading
import warnings


def first(order):
    return order["x"][order["n"]]


def second(order):
    total = order["x"][order["n"]]
    return total + order["x"][9]


def ping(depth):
    return pong(depth + 1)


def pong(depth):
    return ping(depth + 1)


def nest(levels):
    return nest(levels - 1) if levels else ping(0)


def load():
    return json.load(sys.stdin)


order = load()
match order["do"]:
    case "first":
        first(order)
    case "second":
        second(order)
    case "recurse":
        nest(order["n"])
    case "same-class":
        raise ValueError("two lines\nKeyError: of message")
    case "inner-parse":
        json.loads("{")
    case "chained":
        try:
            first(order)
        except IndexError:
            order["missing"]
    case "group":
        raise ExceptionGroup("several", [ValueError(1), TypeError(2)])
    case "thread":
        threading.Thread(target=first, args=[order]).start()
    case "logged":
        try:
            first(order)
        except IndexError:
            logging.exception("could not bill the order")
            sys.exit(1)
    case "warned":
        warnings.warn("ValueError: old field")
        sys.exit("Error: bad order")

"""Reads a command as JSON and fails in the way that it names, under Typer or Rich's own hook. See record."""
import json
import logging
import sys

import rich.console
import rich.logging
import rich.traceback
import typer


def first(order):
    return order["x"][order["n"]]


def second(order):
    note = "out of stock"
    return order["x"][order["n"]] + len(note) + len(order["x"]) + len(order["do"]) + order["n"] + 1000


def ping(depth):
    return pong(depth + 1)


def pong(depth):
    return ping(depth + 1)


def nest(levels):
    return nest(levels - 1) if levels else ping(0)


def main():
    order = json.load(sys.stdin)
    match order["do"]:
        case "first":
            first(order)
        case "second":
            second(order)
        case "recurse":
            nest(order["n"])
        case "same-class":
            raise ValueError("two lines\nKeyError: of message")
        case "caused" | "group":
            try:
                first(order)
            except IndexError as error:
                if order["do"] == "group":
                    raise ExceptionGroup("several", [error]) from None
                raise RuntimeError("no price") from error
        case "logged":
            try:
                first(order)
            except IndexError:
                rich.console.Console(stderr=True).print_exception()
                sys.exit(1)
        case "handler":
            logging.basicConfig(handlers=[rich.logging.RichHandler(console=rich.console.Console(stderr=True),
                                                                   show_time=False, rich_tracebacks=True)])
            try:
                first(order)
            except IndexError:
                logging.exception("could not bill the order")
                sys.exit(1)
        case "warned":
            raise typer.BadParameter("ValueError: bad order")


mode = sys.argv.pop()
if mode == "hook":
    rich.traceback.install()
    main()
else:
    app = typer.Typer(pretty_exceptions_show_locals=mode == "locals")
    app.command()(main)
    app()

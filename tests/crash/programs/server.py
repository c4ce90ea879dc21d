"""Serves one request, the command on standard input, and logs how it fails. See record."""
import asyncio
import socket
import sys

import anyio
import uvicorn
from starlette.applications import Starlette
from starlette.middleware import Middleware
from starlette.middleware.base import BaseHTTPMiddleware
from starlette.routing import Route


async def first(order):
    return order["x"][order["n"]]


async def second(order):
    return order["x"][order["n"]]


async def bill(request):
    order = await request.json()
    if order["do"] == "direct":
        await first(order)
    async with anyio.create_task_group() as tasks:
        tasks.start_soon(first if order["do"] == "first" else second, order)


async def forward(request, call_next):
    return await call_next(request)


async def main():
    middleware = [Middleware(BaseHTTPMiddleware, dispatch=forward)] if "middleware" in sys.argv else []
    app = Starlette(routes=[Route("/", bill, methods=["POST"])], middleware=middleware)
    server = uvicorn.Server(uvicorn.Config(app, log_level="error"))
    listener = socket.create_server(("127.0.0.1", 0))
    serving = asyncio.create_task(server.serve([listener]))
    reader, writer = await asyncio.open_connection(*listener.getsockname())
    body = sys.stdin.buffer.read()
    writer.write(b"POST / HTTP/1.0\r\nContent-Length: %d\r\n\r\n%s" % (len(body), body))
    await reader.read()
    server.should_exit = True
    await serving


asyncio.run(main())

#!/usr/bin/env python3
"""A FastAPI service on the given port. Without a port it prints its OpenAPI document.

Its bug: a book may have no pages, and then reading it back divides by zero.
"""

import itertools
import json
import sys

import uvicorn  # type: ignore[import]
from fastapi import FastAPI, HTTPException
from pydantic import BaseModel, Field, StrictStr


class Author(BaseModel):
    name: StrictStr


class Book(BaseModel):
    title: StrictStr
    pages: int = Field(ge=0, le=10_000)


app = FastAPI()
ids = itertools.count(1)
authors: dict[int, Author] = {}
books: dict[int, Book] = {}


@app.post("/authors", status_code=201)
async def add_author(author: Author) -> dict[str, int]:
    authors[number := next(ids)] = author
    return {"id": number}


@app.post("/authors/{author_id}/books", status_code=201)
async def add_book(author_id: int, book: Book) -> dict[str, int]:
    if author_id not in authors:
        raise HTTPException(404, "no such author")
    books[number := next(ids)] = book
    return {"id": number}


@app.get("/books/{book_id}")
async def read_book(book_id: int) -> dict[str, float]:
    if book_id not in books:
        raise HTTPException(404, "no such book")
    return {"pages": books[book_id].pages, "percent_per_page": 100 / books[book_id].pages}


if len(sys.argv) > 1:
    uvicorn.run(app, host="127.0.0.1", port=int(sys.argv[1]), log_level="warning")
else:
    print(json.dumps(app.openapi()))

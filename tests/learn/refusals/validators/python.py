import datetime
import json
import sys
import uuid
from typing import Literal

import jsonschema
import pydantic


class Buyer(pydantic.BaseModel, extra="forbid"):
    name: str = pydantic.Field(min_length=3)
    vip: bool = False


class Line(pydantic.BaseModel):
    sku: str
    qty: int


class Order(pydantic.BaseModel, extra="forbid"):
    kind: Literal["retail", "trade", "gift-card"]
    count: int = pydantic.Field(gt=0, le=99)
    buyer: Buyer
    lines: list[Line] = pydantic.Field(**{"min_items" if pydantic.VERSION < "2" else "min_length": 2})
    tags: list[str] = []
    rush: bool = False
    due: datetime.date = datetime.date.min
    ref: uuid.UUID = uuid.UUID(int=0)


def say(by: str, case: str, message: object) -> None:
    print(by, case, json.dumps(str(message)))


with open("schema.json") as file:
    validator = jsonschema.Draft202012Validator(json.load(file), format_checker=jsonschema.FormatChecker())
for case, text in map(str.split, sys.stdin):
    try:
        Order(**json.loads(text))
    except pydantic.ValidationError as error:
        say(f"pydantic{pydantic.VERSION[0]}", case, error)
        # As FastAPI sends it.
        detail = [{**each, "loc": ["body", *each["loc"]]} for each in json.loads(error.json())]
        say(f"pydantic{pydantic.VERSION[0]}-json", case, json.dumps({"detail": detail}))
    if pydantic.VERSION >= "2":
        say("jsonschema", case, next(validator.iter_errors(json.loads(text))))

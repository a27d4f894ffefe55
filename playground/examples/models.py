# Typewell knows what Pydantic does at run time, with no plug-in.
from datetime import date
from decimal import Decimal

from pydantic import BaseModel, ConfigDict, Field
from pydantic.alias_generators import to_camel


class Line(BaseModel):
    model_config = ConfigDict(frozen=True)

    product: str
    price: Decimal = Field(gt=0)


class Order(BaseModel):
    model_config = ConfigDict(alias_generator=to_camel, extra="forbid")

    placed_on: date
    lines: list[Line] = []


# A constructor takes the aliases, and whatever Pydantic converts.
tea = Line(product="tea", price="4.50")
order = Order(placedOn="2026-03-01", lines=[tea])
prices = {line.product: line.price for line in order.lines}

# Both of these would fail when they run.
tea.price = Decimal(0)
Order(placedOn=date.today(), coupon="SPRING")

from dataclasses import dataclass, field
from decimal import Decimal
from enum import Enum
from typing import NamedTuple, Self


class Status(Enum):
    OPEN = "open"
    PAID = "paid"
    SHIPPED = "shipped"


@dataclass(frozen=True)
class Product:
    """Something that can be ordered."""

    id: str
    name: str
    price: Decimal


class Line(NamedTuple):
    product: Product
    quantity: int


@dataclass
class Order:
    """What one customer has asked for."""

    id: str
    customer: str
    status: Status = Status.OPEN
    lines: list[Line] = field(default_factory=list)

    def add(self, product: Product, quantity: int = 1) -> Self:
        self.lines.append(Line(product, quantity))
        return self

    @property
    def total(self) -> Decimal:
        amounts = [line.product.price * line.quantity for line in self.lines]
        return sum(amounts, Decimal())

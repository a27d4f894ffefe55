from dataclasses import dataclass


@dataclass
class Order:
    """What a customer has asked for."""

    prices: dict[str, float]

    def total(self) -> float:
        """The price before any discount."""
        return sum(self.prices.values())


@dataclass(frozen=True)
class Coupon:
    code: str
    percent: int


type Discount = Coupon | float

COUPONS = [Coupon("WELCOME", 10), Coupon("SPRING", 25)]


def find_coupon(code: str) -> Coupon | None:
    """The coupon with this code, in upper or lower case."""
    return next((each for each in COUPONS if each.code == code.upper()), None)

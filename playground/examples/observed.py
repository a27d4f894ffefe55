# Nothing here says what a sale is. The inspector shows what the uses suggest,
# with the evidence. That is a guess, so no error ever follows from it.
from decimal import Decimal


class Till:
    def __init__(self, cashier):
        self.cashier = cashier
        self.sales = []

    def ring_up(self, item, price):
        self.sales.append((item, price))


def receipt(till):
    for item, price in till.sales:
        yield f"{item.title():<12}{price.quantize(Decimal('0.01'))}"
    yield f"Served by {till.cashier.upper()}"


front = Till("front desk")
front.ring_up("green tea", Decimal("3.2"))
print(*receipt(front), sep="\n")

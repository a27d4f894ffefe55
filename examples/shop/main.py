from collections import Counter
from decimal import Decimal

from shop import Order, Product, Status, Store


def best_sellers(orders: Store[Order], limit=3):
    sold = Counter[str]()
    for order in orders:
        for product, quantity in order.lines:
            sold[product.name] += quantity
    return sold.most_common(limit)


def receipt(orders: Store[Order], id: str):
    found = orders.find(id)
    if found is None:
        return None
    prices = {line.product.name: line.product.price for line in found.lines}
    return found.customer, prices


tea = Product("p1", "Tea", Decimal("4.50"))
orders = Store[Order]()
first = orders.save(Order("o1", "Corner Cafe").add(tea, 2))
unpaid = [order for order in orders if order.status is Status.OPEN]
total = first.total
ranking = best_sellers(orders)
summary = receipt(orders, "o1")
print(total, ranking, summary)

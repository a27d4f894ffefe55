# Put the cursor anywhere: the inspector shows its three types.
from orders import Coupon, Discount, Order, find_coupon


def checkout(order: Order, coupon: Coupon | str | None) -> float:
    if isinstance(coupon, str):
        coupon = find_coupon(coupon)
    if coupon is None:
        return order.total()
    return reduced(order, coupon)  # only a Coupon gets this far


def reduced(order: Order, discount: Discount) -> float:
    if isinstance(discount, Coupon):
        return order.total() * (1 - discount.percent / 100)
    return order.total() - discount


order = Order({"tea": 4.5, "scone": 3.0})
receipt = [(name.title(), price) for name, price in order.prices.items()]

# Not every code is a coupon. Can you mend this?
print(find_coupon("SPRING").percent)

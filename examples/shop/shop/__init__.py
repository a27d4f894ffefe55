"""A small shop: products, orders, and a store that keeps them."""

from .models import Line, Order, Product, Status
from .store import JsonStore, Store

__all__ = ["JsonStore", "Line", "Order", "Product", "Status", "Store"]

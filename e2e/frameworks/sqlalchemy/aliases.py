from decimal import Decimal
from typing import assert_type

import sqlalchemy as sa
from sqlalchemy import Column as Col
from sqlalchemy.orm import relationship as related

from base import Base

Field = sa.Column


class Shop(Base):
    __tablename__ = "shop"
    id = Col(sa.Integer, primary_key=True)
    hours = Col(sa.JSON)
    sales = related("Sale", back_populates="shop")


class Sale(Base):
    __tablename__ = "sale"
    id = Field(sa.Integer, primary_key=True)
    price = Field(sa.Numeric, nullable=False)
    shop_id = Field(sa.ForeignKey(Shop.id), nullable=False)
    shop = related(Shop, back_populates="sales")


def use(shop: Shop, sale: Sale) -> None:
    assert_type(shop.sales, list[Sale])
    assert_type(sale.shop, Shop)
    assert_type(sale.shop_id, int)
    assert_type(Sale(price=1.5).price, Decimal)
    shop.hours["monday"] = 9
    sa.event.listen(Sale, "load", print)
    Sale(prise=1)  # E

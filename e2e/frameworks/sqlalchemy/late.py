import sqlalchemy as sa

from aliases import Sale, Shop
from base import Base

Shop.latest = sa.orm.relationship(Sale, uselist=False, viewonly=True)


class Text(sa.TypeDecorator):
    impl = sa.String

    def load_dialect_impl(self, dialect):
        return dialect.type_descriptor(self.impl)


class Named:
    @sa.orm.declared_attr
    def __tablename__(cls):
        return cls.__name__.lower()

    @sa.orm.declared_attr
    def shop_id(cls):
        return sa.Column(sa.ForeignKey("shop.id"), name=cls.__name__ + cls.__tablename__)


class Note(Named, Base):
    id = sa.Column(sa.Integer, primary_key=True)
    text = sa.Column(Text)


print(Shop(latest=Sale()).latest, Shop.__table__.insert(), Shop.__table__.name, Note(text="a", shop_id=1).shop_id)
print(Sale().latest)  # E


class Inspecting:
    def column_names(self):
        print(self.__mapper__, self.__table__)
        print(self.__mapped__)  # E

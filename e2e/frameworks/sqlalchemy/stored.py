import enum
from typing import assert_type

from sqlalchemy import JSON, Boolean, Column, Enum, ForeignKey, Integer, String, asc, desc
from sqlalchemy.ext.mutable import MutableDict
from sqlalchemy.orm import Session, exc, relationship

from base import Base


class Shade(enum.Enum):
    DARK = 1


class Named:
    title = Column(String, nullable=False)


class Folder(Named, Base):
    __tablename__ = "folder"
    id = Column(Integer, primary_key=True)
    size = Column(Integer, nullable=False)
    is_open = Column(Boolean)
    shade = Column(Enum(Shade))
    extras = Column(MutableDict.as_mutable(JSON))
    parent_id = Column(ForeignKey("folder.id"))
    parent = relationship("Folder", remote_side=[id], backref="children")
    sheets = relationship("Sheet", collection_class=set)

    def reset(self, title: str, size: int) -> None:
        self.title = title
        self.size = size
        self.shade = "DARK"
        self.extras["reset"] = True
        self.size = title  # E


class Sheet(Base):
    __tablename__ = "sheet"
    id = Column(Integer, primary_key=True)
    folder_id = Column(ForeignKey("folder.id"))


def find(session: Session, folder: Folder) -> None:
    assert_type(folder.children, list[Folder])
    assert_type(folder.sheets, set[Sheet])
    assert_type(folder.title, str)
    try:
        session.query(Folder).filter(Folder.is_open, Folder.title.like("a%")).order_by(Folder.size.desc()).one()
    except exc.NoResultFound:
        pass


class Listed(Base):
    __abstract__ = True

    def key(self) -> int:
        return self.id

    @classmethod
    def ordered(cls, session: Session, name: str, is_reversed: bool):
        direction = desc if is_reversed else asc
        return session.query(cls).order_by(direction(getattr(cls, name)))


class Label(Listed):
    __tablename__ = "label"
    id = Column(Integer, primary_key=True)


print(Label().idd)  # E

from sqlalchemy import Column, Integer, String
from sqlalchemy.orm import relationship

from base import Base, Stamped


class Author(Stamped, Base):
    __tablename__ = "author"
    id = Column(Integer, primary_key=True)
    name = Column(String, nullable=False)
    posts = relationship("Post", backref="author")

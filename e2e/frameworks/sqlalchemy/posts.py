from datetime import datetime
from typing import assert_type

from sqlalchemy import Column, ForeignKey, Integer, Table, Text
from sqlalchemy.orm import relationship

from authors import Author
from base import Base

links = Table("links", Base.metadata, Column("post", ForeignKey("post.id")), Column("tag", ForeignKey("tag.id")))


class Tag(Base):
    __tablename__ = "tag"
    id = Column(Integer, primary_key=True)

    def __init__(self, number: int) -> None:
        super().__init__(id=number)


class Post(Base):
    __tablename__ = "post"
    id = Column(Integer, primary_key=True)
    text = Column(Text)
    author_id = Column(Integer, ForeignKey("author.id"), nullable=False)
    parent_id = Column(ForeignKey("post.id"))
    parent = relationship("Post", remote_side=[id])
    tags = relationship(Tag, secondary=links)


def use(post: Post, author: Author) -> None:
    assert_type(post.parent_id, int | None)
    assert_type(post.parent, Post | None)
    assert_type(post.tags, list[Tag])
    assert_type(post.author, Author)
    assert_type(author.posts, list[Post])
    assert_type(author.made, datetime)
    print(Post(author=author, tags=[Tag(1)], id=None), Post.text.like("a%"), Post.__table__)
    post.text.upper()  # E
    post.text = "set"
    post.text.upper()
    post.id = Post.id + 1
    author.name = 3  # E
    Author(nam="a")  # E
    Author(name=3)  # E
    Tag(id=1)  # E
    print(author.post)  # E

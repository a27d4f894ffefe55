from typing import assert_type

from flask_sqlalchemy import SQLAlchemy
from flask_sqlalchemy.query import Query

db = SQLAlchemy()


class User(db.Model):
    id = db.Column(db.Integer, primary_key=True)
    posts = db.relationship("Post", backref="user")


class Post(db.Model):
    __tablename__ = "post"
    id = db.Column(db.Integer, primary_key=True)
    user_id = db.Column(db.ForeignKey("user.id"))


print(Post(user=User(id=1)).user, User.query.first(), User.__table__, [post.id for post in User().posts])
Post(usr_id=1)  # E


class NoteQuery(Query):
    def pinned(self) -> int:
        return 0


class Note(db.Model):
    query_class = NoteQuery
    id = db.Column(db.Integer, primary_key=True)
    text = db.Column(db.String(20), nullable=False)

    def __init__(self, text: str) -> None:
        self.text = text


assert_type(Note("a").text, str)
assert_type(Note.query.filter(Note.text.ilike("a%"), Note.text == "a").pinned(), int)
Note.query.pined()  # E

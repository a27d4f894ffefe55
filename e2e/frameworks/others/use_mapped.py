from sqlalchemy import ForeignKey, String
from sqlalchemy.orm import DeclarativeBase, Mapped, MappedAsDataclass, mapped_column, registry, relationship
from sqlalchemy.orm import mapped_column as column


class Base(DeclarativeBase):
    pass


class Team(Base):
    __tablename__ = "team"
    id: Mapped[int] = mapped_column(primary_key=True)
    players: Mapped[list["Player"]] = relationship(back_populates="team")


class Player(Base):
    __tablename__ = "player"
    name: Mapped[str] = mapped_column(primary_key=True)
    age: Mapped[int]
    team_id: Mapped[int] = mapped_column(ForeignKey("team.id"))
    team: Mapped[Team] = relationship(back_populates="players")


class Coach(MappedAsDataclass, Base):
    __tablename__ = "coach"
    name: Mapped[str] = mapped_column(primary_key=True)


Team(players=[Player(name="a", age=3)])
Coach("a")
Player(age="3")  # E
Player(team=Coach("a"))  # E
Team(player=[])  # E
Coach()  # E

mapping = registry()


class Named:
    def describe(self) -> str:
        print(self.nmae)  # E
        return self.name


class Ground(Named, Base):
    __tablename__ = "ground"
    name = column(String, primary_key=True)


@mapping.mapped
class Match:
    __tablename__ = "match"
    id: Mapped[int] = mapped_column(primary_key=True)


class Score: ...


mapping.map_imperatively(Score, Match.__table__)
print(Match(id=1), Score(id=1).id)
Ground(nmae="")  # E
Named().id  # E

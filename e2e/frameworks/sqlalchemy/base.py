from sqlalchemy import Column, DateTime
from sqlalchemy.orm import declarative_base

Base = declarative_base()


class Stamped:
    made = Column(DateTime, nullable=False)

    def year(self) -> int:
        return self.made.year

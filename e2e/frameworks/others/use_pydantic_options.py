from datetime import date
from pathlib import Path
from typing import assert_type

from pydantic import AnyUrl, BaseModel, HttpUrl, RootModel, SecretStr, computed_field, conlist, constr, field_validator
from pydantic_settings import BaseSettings

Name = constr(min_length=1)


class Site(BaseModel, validate_assignment=True, extra="allow"):
    __pydantic_extra__: dict[str, int]
    name: Name = "a"
    ports: conlist(int, min_length=1) | None = None
    opened: date | None = None
    home: HttpUrl | None = None
    key: SecretStr | None = None
    folder: Path = "not validated"  # E

    @computed_field
    def size(self) -> int:
        return 1

    @field_validator("name", "*")
    @classmethod
    def known(cls, value):
        return value

    @field_validator("later", check_fields=False)
    @classmethod
    def unchecked(cls, value):
        return value

    @field_validator("nmae")  # E
    @classmethod
    def misspelt(cls, value):
        return value


class Options(BaseSettings):
    folder: Path = "/srv"
    home: HttpUrl = "https://example.com"
    count: int = []  # E


def use(site: Site, url: AnyUrl) -> None:
    assert_type(site.name, str)
    assert_type(site.ports, list[int] | None)
    assert_type(site.size, int)
    site.opened = "2020-01-01"
    site.opened = []  # E
    print(Site(home="https://example.com", key="k"), Site(home=url))
    Site(home=3)  # E
    Site(key=3)  # E


class Ports(RootModel[list[int]]):
    def __iter__(self):
        return iter(self.root)


class Numbered:
    number: int = 0


class Ticket(Numbered, BaseModel, extra="forbid"):
    title: str


print(Ticket(title="a", number=1), [port + 1 for port in Ports([1])])

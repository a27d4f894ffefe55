from datetime import datetime
from enum import Enum
from pathlib import Path
from typing import Annotated, Any, ClassVar, Literal, assert_type
from uuid import UUID

from pydantic import AliasChoices, BaseModel, BeforeValidator, ConfigDict, Field, HttpUrl, RootModel, SecretStr, StrictInt
from pydantic import field_validator, model_validator
from pydantic.alias_generators import to_pascal
from pydantic.dataclasses import dataclass
from pydantic_settings import BaseSettings, SettingsConfigDict


class Colour(Enum):
    RED = "red"


class Inner(BaseModel):
    value: int


Csv = Annotated[list[int], BeforeValidator(lambda text: text.split(","))]
Count = Annotated[int, Field(default=1, strict=True)]


class Lax(BaseModel):
    kind: Literal["a"] = "a"
    key: UUID | None = None
    when: datetime | None = None
    colour: Colour = Colour.RED
    inner: list[Inner] = []
    names: set[str] = set()
    name: str = ""
    table: dict[str, float] = {}
    url: HttpUrl | None = None
    secret: SecretStr | None = None
    path: Path = Path()
    exact: StrictInt = 0
    count: Count
    csv: Csv = []
    hooked: int = 0
    total: ClassVar[int] = 0

    @field_validator("hooked", mode="before")
    @classmethod
    def _unpack(cls, value: Any) -> Any:
        return value[0]


def lax(data: dict[str, str]) -> None:
    Lax(key="0", when=0, colour="red", inner=[{"value": 1}], names=["a"], table={"a": "1"}, url="x", secret="x", path="x")
    Lax(csv="1,2", hooked=[1], **data)
    Lax(kind="b")  # E
    Lax(exact="1")  # E
    Lax(count="1")  # E
    Lax(names="a")  # E
    Lax(name=1)  # E
    Lax(inner=[3])  # E


class Wire(BaseModel, alias_generator=to_pascal, extra="forbid"):
    user_id: int
    code: int = Field(0, validation_alias=AliasChoices("c", "k"))


class WireChild(Wire):
    model_config = {"validate_by_name": True, "frozen": True}
    home_town: str = Field(default="", serialization_alias="town")
    _cache: int = 0


class Computed(BaseModel):
    model_config = ConfigDict(alias_generator=lambda name: name.upper())
    size: int


class Rewritten(BaseModel):
    size: int

    @model_validator(mode="before")
    @classmethod
    def _fill(cls, data: Any) -> Any:
        return {"size": 1}


class Own(BaseModel):
    size: int

    class Config:
        frozen = True

    def __init__(self, size: int) -> None:
        super().__init__(size=size)


class OwnChild(Own):
    class Config:
        title = "child"


class Table(RootModel):
    root: dict[str, int]


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="APP_", extra="ignore")
    port: int


@dataclass(config=ConfigDict(strict=True))
class Exact:
    size: int = Field(1)


def aliases() -> None:
    print(Wire(UserId=1, k=2), WireChild(user_id=1, HomeTown="a"), Computed(SIZE=1), Rewritten(), OwnChild(1))
    print(Table({"a": 1}), Settings(other=1, _env_prefix="B_"), Exact(), {WireChild(UserId=1)})
    assert_type(Settings(port="1").port, int)
    WireChild(user_id=1)._cache = 1
    WireChild(user_id=1).user_id = 2  # E
    OwnChild(1).size = 2  # E
    Wire(UserId=1, code=2)  # E
    Wire(user_id=1)  # E
    WireChild()  # E
    Settings(port=[1])  # E
    Exact("1")  # E


class Narrower(Lax):
    key: UUID = UUID(int=0)

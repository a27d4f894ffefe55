from typing import assert_type

import attr
import attrs


@attr.s(frozen=True)
class Old:
    _name = attr.ib(type=str)
    size = attr.ib(3)
    tags = attr.ib(factory=list, kw_only=True)
    ignored: int = 0

    @_name.validator
    def _check(self, attribute, value): ...


@attr.dataclass
class Plain:
    count: int


@attrs.define
class New:
    port: int = attrs.field(converter=int, default="80")
    items: list[int] = attrs.Factory(list)
    label: str | None = attrs.field(converter=attrs.converters.optional(str))
    _seen: bool = attrs.field(init=False)

    @label.default
    def _label(self):
        return str(self.port)


@attrs.frozen
class Child(New):
    extra: int = 0


@attrs.define(init=False)
class Custom:
    value: int

    def __init__(self) -> None:
        self.__attrs_init__(1)


assert_type(attr.evolve(Old("a", tags=[]), name="b"), Old)
print(New("8", [1]), Child(), Plain(1), attrs.asdict(New()), attrs.fields(Old))
Old(1)  # E
Old("a", ignored=1)  # E
Old("a").size = 1  # E
New(seen=True)  # E
attrs.evolve(New(), items="a")  # E
Plain()  # E


@attr.s
class Typed:
    note = attr.ib(type=str | None, default=None)


assert_type(Typed().note, str | None)
assert_type(attrs.Factory(int), int)


def default_of(field: attrs.Attribute) -> object:
    return field.default.factory() if isinstance(field.default, attrs.Factory) else field.default


@attrs.define
class Converted:
    sizes: tuple[int, ...] = attrs.field(factory=list, converter=tuple)
    label = attrs.field(default=0, converter=str)
    key: int = attrs.field(default=0, on_setattr=attrs.setters.frozen)


def field_of(takes_self: bool) -> object:
    print(attrs.field(default=1)._default)
    return attrs.Factory(lambda *_: 1, takes_self=takes_self)


Converted().label.upper()
Converted().key = 1  # E


@attrs.define
class Scaled:
    factor = attrs.field(type=int | None)
    size = attrs.field(converter=attrs.Converter(lambda value, self: value * self.factor, takes_self=True))

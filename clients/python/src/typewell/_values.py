"""Values to and from the JSON of `src/cli/library-values.ts`. A type is sent once, and is its number from then on."""

import re
from collections.abc import Callable
from dataclasses import is_dataclass
from functools import cache
from types import NoneType, UnionType
from typing import Any, TypeAlias, get_args, get_origin, get_type_hints

from ._errors import InvalidArgumentError, StaleTypeError
from ._model import Location, Position, Type

# The annotations of the model say what each part of a reply is and becomes, so nothing more is known of it here.
Json: TypeAlias = Any
Decoded: TypeAlias = Any
_Decoder: TypeAlias = Callable[[Json, list[Type]], Decoded]


class TypeTable:
    """The types that one process has sent since the project's last change."""

    def __init__(self) -> None:
        self._types: list[Type] = []
        self._numbers: dict[Type, int] = {}

    def encode(self, argument: object) -> object:
        """For what JSON has no form of."""
        if not isinstance(argument, Type):
            raise InvalidArgumentError(f"expected a str, not {type(argument).__name__}")
        if argument not in self._numbers:
            raise StaleTypeError(
                f"the type {argument} is from another project, or from before a change or a restart: ask for it again"
            )
        return {"type": self._numbers[argument]}

    def decode(self, annotation: object, reply: Json) -> Decoded:
        # Types refer to each other in circles, so all exist before any is filled in.
        new = [object.__new__(Type) for _ in reply["types"]]
        self._numbers.update({each: number for number, each in enumerate(new, len(self._types))})
        self._types += new
        for each, data in zip(new, reply["types"], strict=True):
            Type.__init__(each, **_decode_fields(Type, data, self._types))
        return None if reply["result"] is None else _decoder_for(annotation)(reply["result"], self._types)


@cache
def _decoder_for(annotation: object) -> _Decoder:
    origin, arguments = get_origin(annotation), get_args(annotation)
    if annotation is Type:
        return lambda number, types: types[int(number)]
    if annotation is Location:
        return lambda data, _: _decode_location(*data)
    if isinstance(annotation, type) and is_dataclass(annotation):
        return lambda data, types: annotation(**_decode_fields(annotation, data, types))
    if origin is list or origin is tuple:
        decode = _decoder_for(arguments[0])
        return lambda items, types: origin([decode(item, types) for item in items])
    if origin is UnionType and arguments[1:] == (NoneType,):
        return _decoder_for(arguments[0])
    return lambda plain, _: plain


def _decode_location(path: str, start: list[int], end: list[int]) -> Location:
    return Location(path, Position(start[0], start[1]), Position(end[0], end[1]), start[2], end[2])


def _decode_fields(record: type, data: Json, types: list[Type]) -> dict[str, Decoded]:
    return {name: decode(data[key], types) for key, name, decode in _fields_of(record) if data.get(key) is not None}


@cache
def _fields_of(record: type) -> list[tuple[str, str, _Decoder]]:
    return [(_camel_case(name), name, _decoder_for(hint)) for name, hint in get_type_hints(record).items()]


def _camel_case(name: str) -> str:
    return re.sub(r"_(.)", lambda match: match[1].upper(), name)

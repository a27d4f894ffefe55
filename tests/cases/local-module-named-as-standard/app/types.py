import types
import typing

Key = typing.NewType("Key", str)
EMPTY = types.SimpleNamespace()

"""A file's text and its expressions, and the three ways of counting its columns.

`ast` counts UTF-8 bytes, the engine counts UTF-16 units, and this library counts characters.
"""

import ast
import re
import unicodedata
from functools import cached_property

from ._errors import InvalidArgumentError, NoExpressionError
from ._expressions import ExpressionIndex, Span
from ._model import Location, Position


class SourceFile:
    def __init__(self, path: str, text: str) -> None:
        self.path = path
        self.text = text
        self.expressions: dict[bool, ExpressionIndex] = {}
        """By whether they have observed types."""

    @cached_property
    def _lines(self) -> list[str]:
        return lines_of(self.text)

    def span_of(self, place: object) -> Span:
        """A position is an empty span."""
        match place:
            case ast.AST():
                return self._span_of_node(place)
            case Location(start=start, end=end):
                return start, end
            case (int(line), int(column)):
                return Position(line, column), Position(line, column)
            case _:
                raise InvalidArgumentError("a place is an ast node, a Location, or a line and a column")

    def engine_range_of(self, span: Span) -> dict[str, object]:
        return {"start": self._engine_position_of(span[0]), "end": self._engine_position_of(span[1])}

    def _engine_position_of(self, position: Position) -> object:
        line, column = position
        text = self._line(line)
        if not 0 <= column <= len(text):
            raise InvalidArgumentError(f"column {column} is outside line {line} of {self.path}, which has {len(text)}")
        return {"line": line - 1, "character": len(text[:column].encode("utf-16-le", "surrogatepass")) // 2}

    def _span_of_node(self, node: ast.AST) -> Span:
        numbers = [getattr(node, name, None) for name in ("lineno", "col_offset", "end_lineno", "end_col_offset")]
        match numbers:
            case [int(line), int(offset), int(end_line), int(end_offset)]:
                start, end = self._position_of(line, offset), self._position_of(end_line, end_offset)
            case _:
                raise NoExpressionError(f"this ast.{type(node).__name__} has no place in the source")
        if isinstance(node, ast.Name):
            written = self._line(start.line)[start.column : end.column]
            if unicodedata.normalize("NFKC", written) != node.id:
                raise self._mismatch(f"line {start.line} has {written!r} where the node has {node.id!r}")
        return start, end

    def _position_of(self, line: int, byte_offset: int) -> Position:
        encoded = self._line(line).encode("utf-8", "surrogatepass")
        if byte_offset > len(encoded):
            raise self._mismatch(f"line {line} is too short")
        return Position(line, len(encoded[:byte_offset].decode("utf-8", "replace")))

    def _line(self, line: int) -> str:
        if not 1 <= line <= len(self._lines):
            raise InvalidArgumentError(f"line {line} is outside {self.path}, which has lines 1 to {len(self._lines)}")
        return self._lines[line - 1]

    def _mismatch(self, detail: str) -> InvalidArgumentError:
        return InvalidArgumentError(
            f"the node was not parsed from the text that the project has for {self.path}: {detail}"
        )


def lines_of(text: str) -> list[str]:
    """`splitlines` would also split at a form feed, which Python's parser does not."""
    return re.split(r"\r\n?|\n", text)

"""A file's expressions, found by the places that other parsers give them."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from functools import cached_property
from typing import TypeAlias

from ._model import Expression, Position

Span: TypeAlias = tuple[Position, Position]


class ExpressionIndex:
    def __init__(self, expressions: Sequence[Expression]) -> None:
        self.all = expressions
        # Where a part has the span of the whole, the whole is meant.
        self._by_span = {(each.location.start, each.location.end): each for each in reversed(expressions)}

    def at(self, span: Span) -> Expression | None:
        return self._by_span.get(span)

    def string_around(self, span: Span) -> Expression | None:
        """The whole, for a piece of an f-string or of strings written side by side."""
        before = reversed(range(bisect_right(self._in_order, span[0], key=_start_of)))
        literals = (each for index in before if (each := self._in_order[index]).kind == "literal")
        return next((each for each in literals if each.location.end >= span[1]), None)

    def names_in(self, span: Span) -> list[Expression]:
        """Those in definitions, parameters, keyword arguments and imports."""
        first, last = (bisect_left(self._in_order, end, key=_start_of) for end in span)
        return [each for each in self._in_order[first:last] if each.kind == "identifier"]

    @cached_property
    def _in_order(self) -> list[Expression]:
        return sorted(self.all, key=_start_of)


def _start_of(expression: Expression) -> Position:
    return expression.location.start

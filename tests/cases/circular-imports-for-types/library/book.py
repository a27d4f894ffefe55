from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from .shelf import Shelf


class Book:
    shelf: Shelf | None = None

from typing import assert_type

from library.shelf import Shelf

assert_type(Shelf().books[0].shelf, Shelf | None)

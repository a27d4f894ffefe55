from typing import assert_type

from app.logging import level
from app.types import Key

assert_type(level(), int)
assert_type(Key("a"), Key)

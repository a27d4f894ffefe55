from . import stove
from .chop import chop
from .stove import *

__all__ = ["chop"]
__all__ += stove.__all__


def __getattr__(name: str) -> float:
    return 1.5

from .animals import Animal, Cow, Hen
from .fields import *
from .stock.ledger import Ledger as Ledger

__all__ = ["Animal", "Cow", "Hen", "Ledger"]
__all__ += ["Field"]
VERSION = "1.0"

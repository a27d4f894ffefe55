import farm
from farm import *
from farm.animals import Grazer, Pen
from farm.fields import count, even, note, survey
from farm.stock.ledger import report

daisy = Cow("daisy")
pen = Pen(daisy, Hen("dot"))
grazer: Grazer = daisy
field = Field()


async def morning(cow: Cow) -> str:
    reveal_type(await cow.milk(2))
    reveal_type(cow.graze(field))
    reveal_type(cow.home)
    reveal_type(cow.extra)
    reveal_type(list(Hen("a").eggs()))
    reveal_type(Ledger().total)
    return pen.take(0).sound()


reveal_type(even(2))
reveal_type(count + note())
reveal_type(field.fence().depth)
reveal_type(field.herd)
assert daisy.home is not None
reveal_type(daisy.home.size)

if __name__ == "__main__":
    print(report(field), survey(None), farm.VERSION, farm.stock)

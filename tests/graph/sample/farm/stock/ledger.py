import farm.tools
from farm.animals import Animal, Grazer, Meal, Mood
from farm.fields import Field, odd, survey
from farm.tools.gates import logged, same

try:
    import scales
except ImportError:
    scales = None

type Rows = dict[str, "Rows | int"]


class Ledger:
    rows: Rows

    def __init__(self):
        self.rows = {}
        self.total = 0

    @logged
    def add(self, animal: Animal, meal: Meal = Meal("hay")) -> str:
        self.total = self.total + animal.feed(meal)
        self.rows[animal.name] = animal.tag()["number"]  # type: ignore
        match animal.mood:
            case Mood.CALM:
                return animal.label
            case Mood.CROSS:
                return animal.last.kind

    def weigh(self, grazer: Grazer) -> int:
        return scales.weigh(grazer.weight)

    def add(self):
        return farm.tools.gates.same(odd(3))


def report(field: Field) -> int:
    reveal_type(survey(field))
    reveal_type(field.join("rye").size)
    reveal_type(Field.Gate().swing())
    reveal_type(same(field).corner.x)
    return field.crop

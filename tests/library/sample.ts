// A project with overrides, an unrelated method of the same name, aliased imports and an unannotated receiver.
export const SAMPLE = {
  'shop/__init__.py': '"""A shop."""\nfrom .store import Store as Store, audit as record\n',
  'shop/store.py': `class Store[T]:
    """Keeps items."""

    def __init__(self, name: str = "") -> None:
        self.items: list[T] = []

    def save(self, item: T, *, force: bool = False) -> T:
        """Adds an item."""
        return item

    @property
    def first(self) -> T:
        return self.items[0]

class Numbers(Store[int]): ...

class Logged[T](Store[T]):
    def save(self, item: T, *, force: bool = False) -> T:
        return super().save(item, force=force)

class Image:
    def save(self, path: str) -> None: ...

def audit(event: str, *details: int, **tags: str) -> None: ...
`,
  'main.py': `from shop import Store as Shelf, record as note
from shop.store import Image, Logged, Numbers

def run(shelf: Shelf[str], numbers: Numbers, logged: Logged[int], image: Image, anything):
    shelf.save("a", force=True)
    numbers.save(1)
    logged.save(item=2)
    image.save("a.png")
    anything.save(3)
    note("ran", 1, 2, by="me")
`,
};

from dataclasses import dataclass
from string.templatelib import Template
from typing import assert_type


@dataclass
class Link:
    next: Link | None
    anchor: Anchor


class Anchor: ...


assert_type(Link(None, Anchor()).next, Link | None)
assert_type(t"{Anchor()}", Template)

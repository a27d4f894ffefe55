from typing import assert_type

ﬁle = "ligature"
µ = 1.5


class Café:
    naïve: int = 1


assert_type(file.upper().count("A"), int)
assert_type(μ, float)
assert_type(Café().naïve, int)

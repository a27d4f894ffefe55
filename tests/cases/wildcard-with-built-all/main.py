from typing import assert_type

import kitchen
from kitchen import *

assert_type(boil(), int)
assert_type(_simmer(), str)
assert_type(kitchen.chop(), bytes)
assert_type(kitchen.lazily, float)

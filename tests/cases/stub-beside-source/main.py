from typing import assert_type

from scale import Weight, weigh

assert_type(weigh(), Weight)

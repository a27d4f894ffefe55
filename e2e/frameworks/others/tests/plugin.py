import pytest


@pytest.fixture(name="ratio")
def _ratio() -> float:
    return 0.5

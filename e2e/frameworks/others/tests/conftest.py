from collections.abc import AsyncIterator

import pytest

pytest_plugins = ["tests.plugin"]


@pytest.fixture(scope="session")
def size():
    yield 3


@pytest.fixture
async def stream() -> AsyncIterator[bytes]:
    yield b""


@pytest.fixture(params=[1, 2])
def make_name(request):
    print(request.param)
    return lambda: "name"

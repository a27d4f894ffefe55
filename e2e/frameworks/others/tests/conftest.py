from collections.abc import AsyncIterator

import pytest
import pytest_asyncio

pytest_plugins = ["tests.plugin"]


@pytest.fixture(scope="session")
def size():
    yield 3


@pytest.fixture
async def stream() -> AsyncIterator[bytes]:
    yield b""


@pytest.fixture(params=[1, 2])
def make_name(request):
    request.instance.name = request.cls.name = request.param
    return lambda: "name"


class Store:
    def get(self) -> int:
        return 1

    def put(self) -> None: ...


@pytest.fixture
def store(mocker):
    made = Store()
    mocker.spy(made, "get")
    return made


@pytest.fixture(params=[True, False])
def store_or_path(request):
    return Store() if request.param else "store.db"


@pytest.fixture
def store_or_none() -> Store | None: ...


@pytest_asyncio.fixture
def depth():
    return 1

import asyncio
from collections.abc import AsyncGenerator, AsyncIterable, AsyncIterator, Awaitable, Callable, Coroutine, Generator, Iterable, Iterator
from typing import Any, NoReturn, Protocol, assert_type

class Order: ...
class Reply: ...
class Total: ...

def talk() -> Generator[Order, Reply, Total]:
    reply = yield Order()
    assert_type(reply, Reply)
    return Total()

def ends_early(flag: bool) -> Generator[Order, Reply, Total]:  # error
    if flag:
        return 3  # error
    yield Reply()  # error

def yields_nothing() -> Generator[Order, None, None]:
    yield  # error

def returns_nothing() -> Generator[Order, None, Total]:
    yield Order()
    return  # error

def never_yields() -> Generator[None, None, None]:
    return
    yield

def iterator() -> Iterator[Order]:
    sent = yield Order()
    yield Reply()  # error
    return

def iterable() -> Iterable[Order]:
    yield from [Order()]
    yield from [Reply()]  # error

def anything() -> object:
    yield 1

def gradual() -> Any:
    yield 1
    return 2

def not_a_generator() -> int:  # error
    yield 1

async def not_asynchronous() -> Iterator[int]:  # error
    yield 1

def not_synchronous() -> AsyncIterator[int]:  # error
    yield 1

class Steps(Protocol):
    def __next__(self, /) -> int: ...

class AsyncSteps(Protocol):
    def __anext__(self, /) -> Awaitable[int]: ...

def by_protocol() -> Steps:
    yield 1
    yield "two"  # error

async def by_async_protocol() -> AsyncSteps:
    yield 1

def delegates() -> Generator[Order, Reply, None]:
    total = yield from talk()
    assert_type(total, Total)

def sends_too_much() -> Generator[Order, object, None]:
    yield from talk()  # error

def yields_too_much() -> Generator[Reply, Reply, None]:
    yield from talk()  # error

def takes_floats() -> Generator[None, float, None]:
    yield

def sends_ints() -> Generator[None, int, None]:
    yield from takes_floats()

def defaults() -> Generator[int]:
    assert_type((yield 1), None)
    return 1  # error

def optional() -> Iterator[int] | None:
    yield 1

async def stream() -> AsyncGenerator[Order, Reply]:
    assert_type((yield Order()), Reply)
    yield 1  # error
    return

async def lines() -> AsyncIterable[str]:
    yield ""
    yield b""  # error

async def later() -> AsyncIterator[int]:
    raise NotImplementedError

async def now() -> AsyncIterator[int]:
    raise NotImplementedError
    yield

assert_type(now, Callable[[], AsyncIterator[int]])
first: Callable[[], Coroutine[Any, Any, AsyncIterator[int]]] = later
second: Callable[[], AsyncIterator[int]] = later  # error
assert_type(later, Callable[[], Coroutine[Any, Any, AsyncIterator[int]]])

async def consume() -> None:
    async for number in await later():
        assert_type(number, int)
    async for number in later():  # error
        pass
    await now()  # error
    assert_type(later(), Coroutine[Any, Any, AsyncIterator[int]]).close()

class Pending:
    def __await__(self) -> Generator[None, None, int]:
        yield
        return 1

async def wait() -> None:
    assert_type(await Pending(), int)
    assert_type(await asyncio.sleep(1, ""), str)

def lazily() -> Iterator[dict[str, float]]:
    yield {"a": 1}
    yield from [{"a": 1}]

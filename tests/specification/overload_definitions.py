from abc import ABC, ABCMeta, abstractmethod
from typing import Protocol, final, overload, override

@overload
def alone(value: int) -> int: ...  # error
def alone(value: int) -> int: ...

@overload
def unimplemented(value: int) -> int: ...  # error
@overload
def unimplemented(value: str) -> str: ...

class Structural(Protocol):
    @overload
    def get(self, key: int) -> int: ...
    @overload
    def get(self, key: str) -> str: ...

class Abstract(ABC):
    @overload
    @abstractmethod
    def get(self, key: int) -> int: ...
    @overload
    @abstractmethod
    def get(self, key: str) -> str: ...

    @overload
    def concrete(self, key: int) -> int: ...  # error
    @overload
    def concrete(self, key: str) -> str: ...

class NotAbstract:
    @overload
    @abstractmethod
    def get(self, key: int) -> int: ...  # error
    @overload
    @abstractmethod
    def get(self, key: str) -> str: ...

class Kinds:
    @overload
    @staticmethod
    def static(value: int, /) -> int: ...  # error
    @overload
    @staticmethod
    def static(value: str, /) -> str: ...
    def static(*args: object) -> int | str: ...

    @overload
    @classmethod
    def shared(cls, value: int, /) -> int: ...  # error
    @overload
    def shared(self, value: str, /) -> str: ...
    @classmethod
    def shared(cls, value: object, /) -> int | str: ...

class Base:
    @overload
    def sealed(self, value: int) -> int: ...
    @overload
    def sealed(self, value: str) -> str: ...
    @final
    def sealed(self, value: int | str) -> int | str: ...

    @overload
    @final
    def early(self, value: int) -> int: ...  # error
    @overload
    def early(self, value: str) -> str: ...
    def early(self, value: int | str) -> int | str: ...

    @overload
    def open(self, value: int) -> int: ...
    @overload
    def open(self, value: str) -> str: ...
    def open(self, value: int | str) -> int | str: ...

class Child(Base):
    @overload
    def sealed(self, value: int) -> int: ...
    @overload
    def sealed(self, value: str) -> str: ...
    def sealed(self, value: int | str) -> int | str: ...  # error

    @overload
    def novel(self, value: int) -> int: ...
    @overload
    def novel(self, value: str) -> str: ...
    @override
    def novel(self, value: int | str) -> int | str: ...  # error

    @overload
    @override
    def open(self, value: int) -> int: ...  # error
    @overload
    @override
    def open(self, value: str) -> str: ...
    @override
    def open(self, value: int | str) -> int | str: ...


from typing import assert_type


class Safe:
    def __init__(self) -> None:
        self.__code = 1

    def code(self) -> int:
        return self.__code


class Vault(Safe):
    def __init__(self) -> None:
        super().__init__()
        self.__code = "long"

    def longer(self) -> str:
        return self.__code


assert_type(Vault().code(), int)

assert_type(Safe()._Safe__code, int)

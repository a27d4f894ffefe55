from typing import Annotated, Never, NotRequired, ReadOnly, Required, TypedDict, assert_type

class Album(TypedDict):
    title: str
    tracks: ReadOnly[list[str]]
    year: ReadOnly[NotRequired[int]]
    label: NotRequired[ReadOnly[Annotated[str, ""]]]
    key: Annotated[Required[ReadOnly[int]], ""]

Single = TypedDict("Single", {"title": ReadOnly[str], "plays": int})

def mutate(album: Album, single: Single) -> None:
    album["title"] = ""
    album["tracks"].append("")
    album["tracks"] = []  # error
    album["tracks"] += [""]  # error
    album["year"] = 1  # error
    album["label"] = ""  # error
    album["key"] += 1  # error
    del album["year"]  # error
    album.pop("year")  # error
    album.setdefault("year", 1)  # error
    single["title"] = ""  # error
    single["plays"] = 1
    assert_type(album.get("year"), int | None)
    for album["key"] in [1]:  # error
        pass

class Counter(TypedDict):
    key: ReadOnly[int]
    count: int
class WithoutKey(TypedDict):
    key: NotRequired[Never]
    count: ReadOnly[int]
class OnlyCount(TypedDict):
    count: int
class WrongCount(TypedDict):
    count: str
class MaybeKey(TypedDict):
    key: NotRequired[int]

def update(counter: Counter, other: Counter, without: WithoutKey, wrong: WrongCount, maybe: MaybeKey, only: OnlyCount) -> None:
    counter.update(other)  # error
    counter.update(without)
    counter.update(maybe)  # error
    counter.update(wrong)  # error
    counter.update({"count": 1})
    counter.update({"key": 1})  # error
    counter.update(count=1)
    counter.update(key=1)  # error
    counter.update([("count", 1)])
    only.update(counter)
    counter |= {"count": 1}
    merged: Counter = counter | other
    copied: Counter = {**counter, "key": 2}

outside: ReadOnly[int]  # error
def parameter(value: ReadOnly[int]) -> None: ...  # error
class Plain:
    value: ReadOnly[int]  # error

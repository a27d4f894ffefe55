"""The metadata provider, and the codemod among the examples."""

import os
import subprocess
import sys

import libcst as cst
import pytest

import typewell
from typewell.libcst import TypeProvider, wrap


def described(wrapper, kinds):
    inferred = wrapper.resolve(TypeProvider).items()
    return {wrapper.module.code_for_node(node): each for node, each in inferred if isinstance(node, kinds)}


def test_types_where_libcst_places_nodes_differently(scratch):
    project = scratch('def f(xs: list[int]):\r\n\t"😀"; ((xs, 1)), (xs.copy), sum( i for i in xs ), "a" f"{xs}"\r\n')
    types = {code: each.type.text for code, each in described(wrap(project, "a.py"), cst.BaseExpression).items()}
    assert types["((xs, 1))"] == "tuple[list[int], Literal[1]]"
    assert types["(xs.copy)"] == types["copy"] == "() -> list[int]"
    assert types["i for i in xs"] == "Generator[int, None, None]"
    assert types['"a"'] == "str"


def test_callees(scratch):
    project = scratch("""
from json import dumps as text
class A:
    def go(self) -> int: ...
class B(A): ...
class C:
    def go(self) -> int: ...
def f(b: B, either: A | C, vague, partly: "A | Absent"):
    text(1), B(), b.go(), either.go(), vague.go(), partly.go()
""")
    assert {code: sorted(each.callees) for code, each in described(wrap(project, "a.py"), cst.Call).items()} == {
        "text(1)": ["json.dumps"],
        "B()": ["a.B"],
        "b.go()": ["a.A.go"],
        "either.go()": ["a.A.go", "a.C.go"],
        "vague.go()": [],
        "partly.go()": [],
    }


def test_a_module_with_other_text_is_refused(scratch):
    with pytest.raises(typewell.InvalidArgumentError, match=r"not the text of a\.py"):
        wrap(scratch("x = 1"), "a.py", cst.parse_module("x = ''")).resolve(TypeProvider)


def test_libcsts_own_command_with_workers(tmp_path):
    (tmp_path / ".libcst.codemod.yaml").write_text("repo_root: .\nmodules: []\n")
    (tmp_path / "label.py").write_text("""
import libcst as cst
from libcst.codemod import VisitorBasedCodemodCommand
from typewell.libcst import TypeProvider

class Label(VisitorBasedCodemodCommand):
    METADATA_DEPENDENCIES = (TypeProvider,)

    def leave_Call(self, original_node, updated_node):
        inferred = self.get_metadata(TypeProvider, original_node)
        return cst.SimpleString(repr(f"{inferred.callees[0]}: {inferred.type}"))
""")
    (tmp_path / "app").mkdir()
    (tmp_path / "temporary").mkdir()
    for number in range(9):
        (tmp_path / f"app/m{number}.py").write_text("x = len([])\n")
    command = [sys.executable, "-m", "libcst.tool", "codemod", "-x", "label.Label", "--no-format", "-j", "2", "app"]
    subprocess.run(command, cwd=tmp_path, env={**os.environ, "TMPDIR": str(tmp_path / "temporary")}, check=True)
    assert {path.read_text() for path in (tmp_path / "app").iterdir()} == {"x = 'builtins.len: int'\n"}
    assert list((tmp_path / "temporary").iterdir()) == []


# `«save»` is to be renamed.
STORES = """\
import functools

class Store:
    def «save»(self): return "store"
    keep = «save»
    def twice(self): return self.«save»() * 2

class Cached(Store):
    @functools.cache
    def «save»(self): return "cached " + super().«save»()

class Plain(Store):
    def other(self): return save()

class Image:
    def save(self): return "image"

def save(): return "free"
"""
MAIN = """\
# coding: latin-1\r
from stores import *\r
def run(maybe: Store | None):\r
    return maybe and maybe.«save»()\r
def doubtful(either: Store | Image, vague):\r
    either.save(), vague.save()\r
print("é", run(Plain()), Cached().«save»(), Image().save(), Store.«save»(Plain()), Plain().keep(), Plain().twice())\r
"""


@pytest.fixture
def rename(tmp_path, repository):
    for name, text in (("stores.py", STORES), ("main.py", MAIN)):
        (tmp_path / name).write_bytes(text.replace("«save»", "save").encode("latin-1"))
    script = repository / "examples/rename_method.py"
    return lambda *args: subprocess.run(
        [sys.executable, script, tmp_path, *args], capture_output=True, text=True, check=False
    )


def test_the_example_renames_by_the_receivers_type(rename, tmp_path):
    def output():
        return subprocess.check_output([sys.executable, "-B", tmp_path / "main.py"])

    before = output()
    assert rename("stores.Store.save", "put", "--write").stdout.splitlines() == [
        "renamed 3 in main.py",
        "check by hand: main.py:6, on Store | Image",
        "check by hand: main.py:6, on Unknown",
        "renamed 5 in stores.py",
    ]
    for name, text in (("stores.py", STORES), ("main.py", MAIN)):
        assert (tmp_path / name).read_bytes() == text.replace("«save»", "put").encode("latin-1")
    assert output() == before


@pytest.mark.parametrize(
    ("args", "said"),
    [
        (["stores.Store.save", "put"], "would rename 3 in main.py"),
        (["stores.Store.save", "other", "--write"], "stores.Plain already has other"),
        (["stores.Store.save", "class", "--write"], "class is not a name"),
        (["stores.Cached.save", "put", "--write"], "stores.Cached also has save from stores.Store"),
        (["str.upper", "put", "--write"], "is no method of this project"),
        (["stores.Store.safe", "put", "--write"], "stores.Store.save"),
    ],
)
def test_the_example_writes_nothing(rename, tmp_path, args, said):
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    result = rename(*args)
    assert said in result.stdout + result.stderr
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before

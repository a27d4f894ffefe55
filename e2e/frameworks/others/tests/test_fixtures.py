import unittest.mock
from pathlib import Path
from typing import Literal, assert_type
from unittest import mock

import pytest
from pytest_mock import MockerFixture

ROWS = [("a", 1), pytest.param("b", 2, id="second")]


@pytest.fixture
def size(size) -> list[int]:
    assert_type(size, int)
    return [size]


def test_sources(size, stream, ratio, make_name, mocker, caplog, tmp_path_factory, request):
    assert_type(size, list[int])
    assert_type(stream, bytes)
    assert_type(ratio, float)
    assert_type(mocker, MockerFixture)
    assert_type(caplog.text, str)
    assert_type(tmp_path_factory.mktemp("a"), Path)
    assert_type(request, pytest.FixtureRequest)
    make_name(1)  # E


class Shared:
    @pytest.fixture
    def size(self) -> str:
        return ""


@pytest.mark.parametrize(("name", "count"), ROWS)
class TestRows(Shared):
    def test_row(self, size, name, count):
        assert_type(size, str)
        assert_type(name, str)
        assert_type(count, int)
        print(self.name)
        print(self.count)  # E


@pytest.mark.parametrize("ratio", ["a"], indirect=True)
@pytest.mark.parametrize("step", range(3))
@pytest.mark.parametrize("limit", [None, 1])
def test_marks(ratio, step, limit):
    assert_type(ratio, float)
    assert_type(step, int)
    assert_type(limit, int | None)
    print(limit + 1)
    print(step + "")  # E


def run(mode: Literal["r", "w"]) -> None: ...


@pytest.mark.parametrize("mode", ["r", "w", "refused"])
def test_literals(mode):
    run(mode)


@mock.patch("os.getcwd")
def test_patched(ratio, size):
    ratio.assert_not_called()
    assert_type(size, list[int])


def test_spied(store):
    assert store.get.called and store.get.call_args
    assert store.get.calld  # E
    assert store.put.called  # E


def test_one_of_several(store_or_path, store_or_none, depth):
    assert_type(depth, int)
    assert store_or_path.get() and store_or_none.get()


def helper(size):
    size.anything()


each_width = pytest.mark.parametrize("width", [1, 2])


@each_width
def test_named_mark(width, mocker):
    assert_type(width, int)
    mocker.MagicMock().assert_has_calls([mocker.call(width)])
    assert_type(mocker.MagicMock(), unittest.mock.MagicMock)

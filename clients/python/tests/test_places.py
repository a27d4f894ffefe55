"""From `ast`'s nodes and columns to types, and back to Python's columns."""

import ast
import json

import pytest

import typewell
from typewell._process import Process


def types_of(project, tree, kinds):
    nodes = [node for node in ast.walk(tree) if isinstance(node, kinds)]
    nodes.sort(key=lambda node: (node.lineno, node.col_offset))
    return [project.type_of("a.py", node).text for node in nodes]


@pytest.mark.parametrize(
    "content",
    [
        'é = [1]; "😀日本"; 𠀀 = {é[0]}; 𠀀'.encode(),
        '\ufeffé = [1]; "😀"; b = {é[0]}; b'.encode(),
        'é = [1]\r\n\f\r\n"\u2028\x85"\rb = {é[0]}\r\n"😀"; b\r\n'.encode(),
        '# coding: latin-1\né = [1]; "ééé"; b = {é[0]}; b'.encode("latin-1"),
        'ﬁ = [1]; "😀"; b = {fi[0]}; b'.encode(),
    ],
)
def test_files_as_people_save_them(tmp_path, content):
    (tmp_path / "a.py").write_bytes(content)
    with typewell.open_project(tmp_path) as project:
        assert types_of(project, ast.parse(content), ast.Name) == ["list[int]", "set[int]", "list[int]", "set[int]"]
        last = project.expressions_of("a.py")[-1].location
        assert project.text_of("a.py")[last.start_offset :].rstrip() in ("b", "𠀀")
        for place in ((last,), (last.start,), last.start):
            assert project.type_of("a.py", *place).text == "set[int]"


def test_definitions_parameters_and_imports(scratch):
    code = """
import os.path as p, json
from pathlib import Path as P
from typing import final
@final
class A(dict[str, int], total=True):
    @staticmethod
    async def f(a: int, *b: str) -> None: ...
"""
    project, tree = scratch(code), ast.parse(code)
    assert types_of(project, tree, ast.ClassDef | ast.arg) == ["type[A]", "int", "tuple[str, ...]"]
    assert types_of(project, tree, ast.AsyncFunctionDef)[0].startswith("(a: int, *b: str) ->")
    aliases = [project.type_of("a.py", name) for statement in tree.body[:2] for name in statement.names]
    assert [each.qualified_name for each in aliases] == ["os.path", "json", "pathlib.Path"]
    assert project.declared_type_of("a.py", tree.body[-1].body[0].args.args[0]).text == "int"


def test_nodes_that_only_ast_has(scratch):
    code = 'def f(x: float, n: int, xs: list[int]):\n    print(*xs, f"a{x:.{n}f}" "b", sum(i for i in xs), (x, n))'
    project, tree = scratch(code), ast.parse(code)
    assert set(types_of(project, tree, ast.Constant | ast.FormattedValue | ast.JoinedStr)) == {"str"}
    assert types_of(project, tree, ast.Starred | ast.GeneratorExp | ast.Tuple) == [
        "list[int]",
        "Generator[int, None, None]",
        "tuple[float, int]",
    ]


def test_a_file_takes_one_exchange_for_its_text_and_one_for_all_its_types(scratch, repository, monkeypatch):
    code = (repository / "clients/python/src/typewell/_project.py").read_text()
    project, methods, exchange = scratch(code), [], Process.exchange
    monkeypatch.setattr(
        Process, "exchange", lambda self, call: methods.append(json.loads(call)["method"]) or exchange(self, call)
    )
    assert len(types_of(project, ast.parse(code), ast.expr | ast.FunctionDef | ast.arg | ast.alias)) > 500
    assert methods == ["textOf", "expressionsOf"]


@pytest.mark.parametrize(
    ("node", "error", "message"),
    [
        (ast.parse("x = 1").body[0], typewell.NoExpressionError, "ast.Assign at line 1"),
        (ast.Name("x", ast.Load()), typewell.NoExpressionError, "no place"),
        (ast.parse("y").body[0].value, typewell.InvalidArgumentError, "has 'x' where the node has 'y'"),
        (ast.parse("x + 1234").body[0].value, typewell.InvalidArgumentError, "not parsed from the text"),
        (ast.parse("x+1").body[0].value, typewell.NoExpressionError, "no expression"),
    ],
)
def test_a_node_that_has_no_type_gets_no_guess(scratch, node, error, message):
    with pytest.raises(error, match=message):
        scratch("x = 1").type_of("a.py", node)

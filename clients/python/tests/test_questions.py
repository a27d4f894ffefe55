"""Each question. `tests/surface` checks that the library keeps up with the Node one."""

import ast
import pickle
import re

import pytest

import typewell
from typewell import Position


def test_the_examples_of_the_manual_print_what_they_say(repository, monkeypatch, capsys):
    monkeypatch.chdir(repository)
    pages = [(repository / page).read_text() for page in ("README.md", "docs/python.md")]
    examples = [code for page in pages for code in re.findall(r"^```python\n(.*?)^```", page, re.DOTALL | re.MULTILINE)]
    assert len(examples) >= 3
    for code in examples:
        exec(code, {})  # noqa: S102
        assert capsys.readouterr().out.splitlines() == re.findall(r"print\(.*  # (.*)", code)


def test_a_symbol_and_its_type(shop):
    symbol = shop.resolve_name("shop.Store.save")
    assert (symbol.qualified_name, symbol.kind, symbol.declared_in) == (
        "shop.store.Store.save",
        "method",
        "shop.store.Store",
    )
    assert symbol.docstring == shop.docstring_of(symbol.type) == "Adds an item, or replaces the one with the same id."
    place = symbol.declaration
    assert place.path == f"{shop.root}/shop/store.py"
    assert shop.text_of(place.path)[place.start_offset : place.end_offset] == "save"
    parameter = symbol.type.signatures[0].parameters[-1]
    assert (parameter.name, parameter.kind, parameter.has_default) == ("item", "standard", False)
    assert parameter.type is symbol.type.signatures[0].returns


def test_members_and_assignability(shop):
    orders, total = (shop.resolve_name(f"main.{name}").type for name in ("orders", "total"))
    assert {each.name: each.type.text for each in shop.members_of(orders)}["find"] == "(id: str) -> Order | None"
    assert shop.is_assignable(total, shop.resolve_name("object").type.of) is True
    assert shop.is_assignable(total, orders) is False


def test_calls(shop):
    call = shop.find_calls("shop.Store.save")[0]
    assert (call.match, call.caller, call.receiver.text) == ("exact", "main", "Store[Order]")
    assert call.name_location.start == Position(25, 15)
    assert [(each.parameter, each.type.text) for each in call.arguments] == [("item", "Order")]


def test_files_imports_and_diagnostics(shop):
    assert shop.files()[0] == f"{shop.root}/main.py"
    assert shop.warnings() == shop.diagnostics_of("main.py") == []
    assert shop.resolve_import("json").origin == "stdlib"
    assert shop.resolve_import(".models", "shop/store.py").name == "shop.models"
    assert shop.resolve_import("absent") is None
    [fault] = shop.check_snippet("from shop import Store\n'😀'; Store().absent")
    assert (fault.severity, fault.rule) == ("error", "reportAttributeAccessIssue")
    assert (fault.location.start, fault.location.end_offset) == ((2, 13), 42)


def test_declared_and_expected_types(scratch):
    project = scratch("size: int | None = 1\nfree = chr(size)")
    assert project.type_of("a.py", 2, 11).text == "Literal[1]"
    assert project.declared_type_of("a.py", 2, 11).text == "int | None"
    assert project.expected_type_of("a.py", 2, 11).text == "SupportsIndex"
    assert project.declared_type_of("a.py", 2, 0) is None


def test_literals_that_are_false_and_types_that_are_circular(scratch):
    project = scratch("0\nFalse\n''\ntype Tree = list[Tree]\ndef f(tree: Tree): tree")
    assert [repr(project.type_of("a.py", line, 0).literal) for line in (1, 2, 3)] == ["0", "False", "''"]
    tree = pickle.loads(pickle.dumps(project.type_of("a.py", 5, 20)))
    assert tree.arguments[0].of.arguments[0] is tree.arguments[0]


def test_an_import_that_is_not_found(scratch):
    assert [each.kind for each in scratch("import absent\nabsent.x").expressions_of("a.py")][-2:] == [
        "attribute",
        "name",
    ]


def test_changes(tmp_path):
    file = tmp_path / "a.py"
    file.write_text("x = [1]")
    with typewell.open_project(tmp_path) as project:
        before = project.expressions_of(file)[0].type
        assert project.refresh() is False
        assert project.members_of(before)
        project.set_overlay("./a.py", "x = ['']")
        assert project.expressions_of(file)[0].type.text == "list[str]"
        assert before.arguments[0].text == "int"
        with pytest.raises(typewell.StaleTypeError, match=r"list\[int\].*ask for it again"):
            project.members_of(before)
        project.remove_overlay(file)
        assert project.expressions_of(file)[0].type.text == "list[int]"
        file.write_text("x = [b'long']")
        assert project.refresh() is True
        assert project.expressions_of(file)[0].type.text == "list[bytes]"


def test_a_name_that_is_not_found(shop):
    with pytest.raises(typewell.NameNotFoundError) as caught:
        shop.resolve_name("shop.Store.safe")
    assert "shop.Store.save" in pickle.loads(pickle.dumps(caught.value)).suggestions


@pytest.mark.parametrize(
    ("ask", "error", "message"),
    [
        (lambda shop: shop.type_of("absent.py", 1, 0), typewell.UnreadableFileError, "absent.py"),
        (lambda shop: shop.type_of("main.py", 0, 0), typewell.InvalidArgumentError, "lines 1 to 31"),
        (lambda shop: shop.type_of("main.py", 3, 1), typewell.InvalidArgumentError, "column 1 is outside line 3"),
        (lambda shop: shop.type_of("main.py", 3), typewell.InvalidArgumentError, "a line and a column"),
        (lambda shop: shop.type_of("main.py", 3, 0), typewell.NoExpressionError, "line 3, column 0"),
        (lambda shop: shop.members_of("int"), typewell.InvalidArgumentError, "not str"),
        (lambda shop: shop.find_calls("os"), typewell.InvalidArgumentError, "cannot be called"),
        (lambda shop: shop.check_snippet(b"x"), typewell.InvalidArgumentError, "bytes"),
        (lambda shop: shop.set_overlay("main.py", None), typewell.InvalidArgumentError, "must be a string"),
        (lambda _: typewell.open_project(), typewell.InvalidArgumentError, "takes a root"),
        (lambda _: typewell.open_project("absent"), typewell.UnreadableFileError, "is not a folder"),
        (lambda shop: typewell.open_project(shop.root, python="./no"), typewell.InvalidArgumentError, "python"),
    ],
)
def test_a_mistake_is_named_and_costs_nothing(shop, ask, error, message):
    held = shop.resolve_name("main.orders").type
    with pytest.raises(error, match=message):
        ask(shop)
    assert shop.members_of(held)


def test_a_type_of_another_project(shop, scratch):
    with pytest.raises(typewell.StaleTypeError):
        shop.members_of(scratch("1").type_of("a.py", 1, 0))


def test_edits():
    with typewell.open_project(files={"a.py": "def f(x, y): ...\n'😀', f(1, 2)\n"}) as project:
        [file] = project.rename("a.f", "g").files
        assert file.text == "def g(x, y): ...\n'😀', g(1, 2)\n"
        assert file.edits[1].location.start == (2, 5)
        assert "f(2, 1)" in project.change_signature("a.f", ["y", "x"]).files[0].text
        assert project.move("a", "b").moves == (typewell.Move("/project/a.py", "/project/b.py"),)
        with pytest.raises(typewell.RefusedError, match="keyword"):
            project.rename("a.f", "class")


def test_observed_types_and_their_evidence(scratch):
    text = "def show(text):\n    return text\nshow(b'')\n"
    project = scratch(text)
    node = ast.parse(text).body[0].body[0].value
    assert project.type_of("a.py", node).text == "Unknown"
    assert project.type_of("a.py", node, observed=True).text == "bytes"
    assert project.type_of("a.py", 2, 12, observed=True).text == "bytes"
    guessed = [each.location.start.line for each in project.expressions_of("a.py", observed=True) if each.observed]
    assert guessed == [1, 2]
    assert [(each.kind, each.location.start.line) for each in project.evidence_of("a.py", node)] == [("argument", 3)]


def test_definitions_by_node_and_for_a_whole_file(scratch):
    project = scratch('class A:\n    size = 1\n"😀"; A().size\n')
    attribute = ast.parse(project.text_of("a.py")).body[-1].value
    [size] = project.definitions_of("a.py", attribute)
    assert (size.qualified_name, size.kind, size.location.start) == ("a.A.size", "attribute", Position(2, 4))
    [listed] = (each for each in project.expressions_of("a.py", definitions=True) if each.kind == "attribute")
    assert listed.definitions == (size,)
    references = project.find_references(size.location)
    assert [(each.role, each.location.start) for each in references] == [("declaration", (2, 4)), ("read", (3, 9))]
    assert project.find_references(references[1].location) == project.find_references("a.A.size") == references


def test_hierarchies_outlines_and_search(shop):
    [subclass] = shop.find_subclasses("shop.Store")
    [override] = shop.find_overrides("shop.Store.save")
    assert override.qualified_name == f"{subclass.qualified_name}.save"
    [base] = shop.find_overridden(override.location)
    assert base in [group.definition for group in shop.find_callees(override.qualified_name)]
    assert override in [group.definition for group in shop.find_callers("shop.Store.save")]
    assert shop.search("jsonst") == [subclass]
    assert "save" in [child.name for child in shop.outline_of("shop/store.py")[-1].children]


def test_an_argument_has_its_keyword_and_value(scratch):
    [call] = scratch("def f(*a, b): ...\nf(*[], b=(2))").find_calls("a.f")
    assert [(each.star, each.keyword, each.value) for each in call.arguments] == [("*", None, "[]"), (None, "b", "2")]


def test_checking_a_project(scratch):
    assert scratch("len('')").check("a.py").passed
    result = scratch("len(1)").check("a.py", baseline=False)
    assert (result.passed, [each.rule for each in result.diagnostics]) == (False, ["reportArgumentType"])
    with typewell.open_project(files={"a.py": "", "pyrightconfig.json": "{"}) as project:
        assert project.check().diagnostics[0].location.path == "/project/pyrightconfig.json"

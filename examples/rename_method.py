"""A LibCST codemod that renames one class's method and its overrides, by the type of each receiver.

    python examples/rename_method.py examples/shop shop.Store.save put [--write]

Methods of the same name on other classes are left alone, and the uses that it cannot decide are listed.
"""

import argparse
import keyword
import os
from collections.abc import Iterator
from pathlib import Path

import libcst as cst
from libcst.metadata import Access, Assignment, PositionProvider, ScopeProvider

import typewell
from typewell.libcst import TypeProvider, wrap


class RenameMethod(cst.CSTTransformer):
    METADATA_DEPENDENCIES = (TypeProvider, ScopeProvider)

    def __init__(self, method: typewell.Symbol, new_name: str) -> None:
        super().__init__()
        self.method, self.new_name = method, new_name
        self.renamed: set[cst.CSTNode] = set()
        self.doubts: dict[cst.CSTNode, typewell.Type] = {}

    def visit_ClassDef(self, node: cst.ClassDef) -> None:
        if not self.is_in_family(self.type_of(node.name)) or not node.body.body:
            return
        scope = self.get_metadata(ScopeProvider, node.body.body[0], None)
        # Its definitions, and what reads them within the class: `store = save`.
        for use in (*scope.assignments[self.method.name], *scope.accesses[self.method.name]) if scope else ():
            if isinstance(use, Assignment | Access) and use.scope is scope:
                self.renamed.add(use.node.name if isinstance(use.node, cst.FunctionDef) else use.node)

    def visit_Attribute(self, node: cst.Attribute) -> None:
        receiver = self.type_of(node.value)
        if node.attr.value != self.method.name or receiver is None:
            return
        choices = [each for each in receiver.alternatives or (receiver,) if each.kind != "none"]
        verdicts = [self.is_in_family(each) for each in choices]
        if verdicts and all(verdicts):
            self.renamed.add(node.attr)
        elif any(verdicts) or any(may_be_anything(each) for each in choices):
            self.doubts[node.attr] = receiver

    def leave_Name(self, original_node: cst.Name, updated_node: cst.Name) -> cst.Name:
        return updated_node.with_changes(value=self.new_name) if original_node in self.renamed else updated_node

    def type_of(self, node: cst.CSTNode) -> typewell.Type | None:
        inferred = self.get_metadata(TypeProvider, node, None)
        return inferred.type if inferred else None

    def is_in_family(self, type: typewell.Type | None) -> bool:
        return type is not None and is_in_family(type, self.method)


def lineage(type: typewell.Type) -> Iterator[typewell.Type]:
    """With its bases; for a class object, its instances; and for `self`, its class."""
    yield type
    for parent in (type.of,) if type.of else type.bases:
        yield from lineage(parent)


def is_in_family(type: typewell.Type, method: typewell.Symbol) -> bool:
    return any(each.qualified_name == method.declared_in for each in lineage(type))


def may_be_anything(type: typewell.Type) -> bool:
    return any(each.kind in ("any", "unknown") for each in lineage(type))


def obstacles(project: typewell.Project, method: typewell.Symbol, new_name: str) -> Iterator[str]:
    if not new_name.isidentifier() or keyword.iskeyword(new_name):
        yield f"{new_name} is not a name"
    if method.kind != "method" or not method.declaration or method.declaration.path not in project.files():
        yield f"{method.qualified_name} is no method of this project"
    names = (each for path in project.files() for each in project.expressions_of(path) if each.kind == "identifier")
    for cls in dict.fromkeys(name.type for name in names if name.type.kind == "class"):
        if not cls.of or not is_in_family(cls, method):
            continue
        if any(member.name == new_name for member in project.members_of(cls.of)):
            yield f"{cls.qualified_name} already has {new_name}"
        for base in (base for base in cls.of.bases if not is_in_family(base, method)):
            if any(member.name == method.name for member in project.members_of(base)):
                yield f"{cls.qualified_name} also has {method.name} from {base.qualified_name}"


def rename(project: typewell.Project, name: str, new_name: str, write: bool) -> None:
    method = project.resolve_name(name)
    if obstacle := next(obstacles(project, method, new_name), None):
        raise SystemExit(obstacle)
    # Nothing is written until every file is done.
    edited: dict[Path, bytes] = {}
    for path in (Path(each) for each in project.files() if method.name in project.text_of(each)):
        shown = os.path.relpath(path, project.root)
        try:
            module = cst.parse_module(path.read_bytes())
        except (cst.ParserSyntaxError, SyntaxError, UnicodeError) as error:
            raise SystemExit(f"cannot parse {shown}: {error}") from None
        codemod = RenameMethod(method, new_name)
        wrapper = wrap(project, path, module)
        result = wrapper.visit(codemod)
        if codemod.renamed:
            edited[path] = result.bytes
            print(f"{'renamed' if write else 'would rename'} {len(codemod.renamed)} in {shown}")
        for node, receiver in codemod.doubts.items():
            print(f"check by hand: {shown}:{wrapper.resolve(PositionProvider)[node].start.line}, on {receiver}")
    for path, content in edited.items() if write else ():
        path.write_bytes(content)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Rename a method by the type of its receiver.")
    for argument in ("folder", "method", "new_name"):
        parser.add_argument(argument)
    parser.add_argument("--write", action="store_true")
    given = parser.parse_args()
    try:
        with typewell.open_project(given.folder) as opened:
            rename(opened, given.method, given.new_name, given.write)
    except typewell.TypewellError as error:
        raise SystemExit(str(error)) from None

"""Lists, as JSON, the places in some files at which an edit can be asked for. It uses CPython's parser, and not ours."""

import ast
import json
import sys
from collections.abc import Iterator
from pathlib import Path

Place = dict[str, object]
Function = (ast.FunctionDef, ast.AsyncFunctionDef)
Definition = (*Function, ast.ClassDef)
Compound = (ast.BinOp, ast.BoolOp, ast.Call, ast.Compare, ast.IfExp, ast.JoinedStr, ast.ListComp, ast.Subscript)


def places_in(path: Path, module: str) -> Iterator[Place]:
    lines = path.read_text(encoding="utf-8").split("\n")
    seen: set[tuple[int, str]] = set()

    def position(line: int, offset: int) -> dict[str, int]:
        if lines[line - 1].isascii():
            return {"line": line - 1, "character": offset}
        before = lines[line - 1].encode()[:offset].decode()
        return {"line": line - 1, "character": len(before.encode("utf-16-le")) // 2}

    def place(kind: str, name: str, line: int, offset: int, last: ast.expr | ast.stmt | None = None) -> Place:
        start = position(line, offset)
        end = position(last.end_lineno or line, last.end_col_offset or 0) if last else start
        return {"kind": kind, "name": name, "module": module, "path": str(path), "range": {"start": start, "end": end}}

    def symbol(kind: str, owner: ast.AST, name: str, line: int, offset: int) -> Iterator[Place]:
        if (id(owner), name) not in seen and not name.endswith("__") and name not in ("self", "cls", "_"):
            seen.add((id(owner), name))
            yield place(kind, name, line, offset)

    def visit(node: ast.AST, scope: ast.AST, cls: ast.AST | None) -> Iterator[Place]:
        level = "local" if isinstance(scope, Function) else "member" if isinstance(scope, ast.ClassDef) else "global"
        if isinstance(node, Definition):
            offset = lines[node.lineno - 1].encode().index(f" {node.name}".encode(), node.col_offset) + 1
            yield from symbol(level, scope, node.name, node.lineno, offset)
            if level == "global":
                yield place("definition", node.name, node.lineno, offset)
            if isinstance(node, Function):
                yield place("annotatable", node.name, node.lineno, offset)
            scope, cls = node, node if isinstance(node, ast.ClassDef) else cls
        elif isinstance(node, ast.arg):
            yield from symbol("parameter", scope, node.arg, node.lineno, node.col_offset)
        elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            yield from symbol(level, scope, node.id, node.lineno, node.col_offset)
        elif isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Store) and ast.unparse(node.value) == "self":
            yield from symbol("member", cls or scope, node.attr, node.lineno, node.col_offset + len("self."))
        elif isinstance(node, ast.Assign):
            yield place("annotatable", ast.unparse(node.targets[0]), node.lineno, node.col_offset)
            if isinstance(node.targets[0], ast.Name):
                yield place("assignment", node.targets[0].id, node.lineno, node.col_offset)
        elif isinstance(node, Compound):
            yield place("expression", "", node.lineno, node.col_offset, node)
        body = getattr(node, "body", None)
        if isinstance(body, list) and isinstance(scope, Function):
            for index, first in enumerate(body):
                for last in body[index : index + 4]:
                    yield place("statements", "", first.lineno, first.col_offset, last)
        for child in ast.iter_child_nodes(node):
            yield from visit(child, scope, cls)

    tree = ast.parse("\n".join(lines))
    yield place("package" if path.stem == "__init__" else "module", path.stem, 1, 0)
    yield from visit(tree, tree, None)


def main(top: Path, paths: list[Path]) -> None:
    modules = [".".join(path.relative_to(top).with_suffix("").parts).removesuffix(".__init__") for path in paths]
    print(json.dumps([list(places_in(path, module)) for path, module in zip(paths, modules)]))


main(Path(sys.argv[1]), [Path(path) for path in sys.argv[2:]])

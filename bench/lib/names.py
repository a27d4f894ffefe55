"""Print, as JSON by file, where the Python below a folder reads a name or an attribute: [line, start, end], in UTF-16.

Annotations, base classes and f-strings are left out, since servers differ on whether they answer there.
"""

import ast
import json
import sys
from pathlib import Path

SKIPPED_FIELDS = {"annotation", "returns", "type_params", "bases"}


def descendants(node):
    for field, value in ast.iter_fields(node):
        for child in value if isinstance(value, list) else [value]:
            if field not in SKIPPED_FIELDS and isinstance(child, ast.AST) and not isinstance(child, ast.JoinedStr):
                yield child
                yield from descendants(child)


def names(source):
    lines = source.split(b"\n")
    for node in descendants(ast.parse(source)):
        if isinstance(node, (ast.Name, ast.Attribute)) and isinstance(node.ctx, ast.Load):
            line = node.end_lineno - 1
            end = len(lines[line][: node.end_col_offset].decode().encode("utf-16-le")) // 2
            yield [line, end - len(node.id if isinstance(node, ast.Name) else node.attr), end]


files = sorted(Path(sys.argv[1]).rglob("*.py"))
json.dump({str(path): list(names(path.read_bytes())) for path in files}, sys.stdout)

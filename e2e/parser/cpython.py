"""Says what CPython makes of Python sources: one JSON request a line in, one JSON answer a line out.

A request is {"path": ...} or {"text": ...}. An answer has "error" (the parser's or the compiler's, or null),
"isComparable" and "expressions": a list of "KIND START END" with UTF-16 offsets, plus the value for a name or a literal.
"""

import ast
import io
import itertools
import json
import re
import sys
import tokenize
import warnings
import zlib

FORMATTED = ("JoinedStr", "TemplateStr")
FIELDS = ("FormattedValue", "Interpolation")
# Syntax errors that need a table of scopes, or that are limits of CPython's compiler, are not the parser's to find.
NOT_SYNTAX = re.compile(
    "(?:nonlocal|global) declaration|no binding for nonlocal|is (?:parameter|nonlocal) and|annotated name"
    "|nonlocal binding not allowed|too many statically nested|unknown Unicode character name"
)


def units(text):
    return len(text.encode("utf-16-le", "surrogatepass")) // 2


def fields_of(string):
    for part in string.values:
        if type(part).__name__ in FIELDS:
            yield part.value
            if part.format_spec:
                yield from fields_of(part.format_spec)


def expressions_in(tree):
    pending = [tree]
    while pending:
        node = pending.pop()
        if isinstance(node, ast.expr):
            yield node
        pending.extend(fields_of(node) if type(node).__name__ in FORMATTED else ast.iter_child_nodes(node))


def detail_of(node, has_named_escape):
    if isinstance(node, ast.Name):
        return f" {node.id}"
    value = node.value if isinstance(node, ast.Constant) else None
    if type(value) is int:
        return f" {value:x}"
    if isinstance(value, (str, bytes)) and not has_named_escape:
        text = value if isinstance(value, str) else value.decode("latin-1")
        return f" {zlib.crc32(text.encode('utf-16-le', 'surrogatepass'))}"
    return ""


def describe(text, tree):
    lines = re.findall(r"[^\r\n]*(?:\r\n?|\n|$)", text)
    starts = [0, *itertools.accumulate(map(units, lines))]

    def offset(line, column):
        content = lines[line - 1]
        return starts[line - 1] + (column if content.isascii() else units(content.encode()[:column].decode()))

    has_named_escape = "\\N{" in text
    for node in expressions_in(tree):
        start, end = offset(node.lineno, node.col_offset), offset(node.end_lineno, node.end_col_offset)
        yield f"{type(node).__name__} {start} {end}{detail_of(node, has_named_escape)}"


def read(path):
    with open(path, "rb") as file:
        data = file.read()
    return data.decode(tokenize.detect_encoding(io.BytesIO(data).readline)[0])


def answer(request):
    try:
        text = request["text"] if "text" in request else read(request["path"])
        tree = ast.parse(text)
        compile(tree, "source", "exec", dont_inherit=True)
    except (SyntaxError, ValueError, RecursionError) as error:
        return {"error": str(error), "isComparable": not NOT_SYNTAX.search(str(error)), "expressions": []}
    return {"error": None, "isComparable": True, "expressions": list(describe(text, tree))}


warnings.simplefilter("ignore")
for line in sys.stdin.buffer:
    print(json.dumps(answer(json.loads(line))), flush=True)

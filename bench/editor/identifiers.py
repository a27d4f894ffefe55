"""Print, as JSON by file, every identifier below a folder that is no keyword: [line, start, end], in UTF-16."""

import json
import keyword
import sys
import tokenize
from pathlib import Path


def identifiers(path):
    with tokenize.open(path) as file:
        lines = file.readlines()
    for kind, text, (line, column), _, _ in tokenize.generate_tokens(iter(lines).__next__):
        if kind == tokenize.NAME and not keyword.iskeyword(text):
            start = len(lines[line - 1][:column].encode("utf-16-le")) // 2
            yield [line - 1, start, start + len(text)]


json.dump({str(path): list(identifiers(path)) for path in sorted(Path(sys.argv[1]).rglob("*.py"))}, sys.stdout)

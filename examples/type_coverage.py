"""Reports how many of each file's expressions have a known type, and the names that most often lack one.

    typewell types --json examples/shop | python examples/type_coverage.py
"""

import json
import sys
import tokenize
from collections import Counter


def is_known(entry: dict) -> bool:
    return entry["kind"] != "unknown" and not entry.get("isPartlyUnknown")


def names_of(path: str, expressions: list[dict]) -> list[str]:
    with tokenize.open(path) as source:
        lines = source.readlines()
    # Lines and columns count from 1, and columns count characters, as Python's strings do.
    return [
        lines[each["line"] - 1][each["column"] - 1 : each["endColumn"] - 1]
        for each in expressions
        if each["kind"] == "name"
    ]


def main() -> None:
    unknown_names = Counter[str]()
    for line in sys.stdin:
        file = json.loads(line)
        if file["version"] != 1:
            sys.exit(f"This script reads format 1, not {file['version']}")
        if "error" in file:
            print(f"{file['path']}: {file['error']}")
            continue
        expressions = file["expressions"]
        unknown = [each for each in expressions if not is_known(file["types"][each["type"]])]
        print(f"{file['path']}: {len(expressions) - len(unknown)} of {len(expressions)} known")
        unknown_names.update(names_of(file["path"], unknown))
    for name, count in unknown_names.most_common(5):
        print(f"unknown: {name} ({count})")


if __name__ == "__main__":
    main()

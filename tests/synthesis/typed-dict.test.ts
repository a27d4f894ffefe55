import { expect, test } from 'vitest';
import { annotationOf } from '../../src/python/infer/annotations/annotation.js';
import { createContext } from '../../src/python/infer/context.js';
import { explainDisplay } from '../../src/python/infer/expressions/display-faults.js';
import { analyse, check } from '../literate.js';

const BOOK = `
    from collections.abc import Mapping
    from typing_extensions import NotRequired, ReadOnly, TypedDict

    class Book(TypedDict):
        isbn: ReadOnly[str]
        pages: int
        tags: NotRequired[list[str]]
`;

test('a display or a call must give the required keys and no others', () => {
  check(`${BOOK}
    a: Book = {"isbn": "", "pages": 1, "tags": []}
    b: Book = dict(isbn="", pages=1)
    c: Book = {**a, "pages": 2}
    d: Book = {"isbn": ""}  # error
    e: Book = {"isbn": "", "pages": 1, "title": ""}  # error
    Book(isbn="", pages=1)
    Book(a, pages=2)
    Book(isbn="", pages="")  # error
  `);
});

test('items are read, written and deleted as their qualifiers allow', () => {
  check(`${BOOK}
    def edit(book: Book):
        book["tags"]  # error: reportTypedDictNotRequiredAccess
        if "tags" in book:
            reveal_type(book["tags"])  # revealed: list[str]
        book["title"]  # error: reportGeneralTypeIssues
        book["isbn"] = ""  # error: reportTypedDictNotRequiredAccess
        book["pages"] = ""  # error
        del book["pages"]  # error: reportGeneralTypeIssues
        del book["tags"]
  `);
});

test('methods know the type of each key', () => {
  check(`${BOOK}
    def edit(book: Book):
        reveal_type(book.get("pages"))  # revealed: int
        reveal_type(book.get("tags"))  # revealed: list[str] | None
        reveal_type(book.get("tags", []))  # revealed: list[str]
        reveal_type(book.pop("tags", None))  # revealed: list[str] | None
        reveal_type(book.setdefault("tags", []))  # revealed: list[str]
        reveal_type(book | {"pages": 2})  # revealed: Book
        book.update({"pages": 2})
        book.update(pages=2)
        book.update({"isbn": ""})  # error
        book.clear()  # error: reportAttributeAccessIssue
  `);
});

test('assignability is structural, and invariant in mutable items', () => {
  check(`${BOOK}
    class Counted(TypedDict):
        pages: int
    class Measured(TypedDict):
        pages: float
    class Viewed(TypedDict):
        pages: ReadOnly[float]

    def convert(book: Book, counted: Counted):
        a: Counted = book
        b: Measured = book  # error: reportAssignmentType
        c: Viewed = book
        d: Book = counted  # error: reportAssignmentType
        e: Mapping[str, object] = book
        f: Mapping[str, int] = counted  # error: reportAssignmentType
  `);
});

test('closed TypedDicts and extra items bound all the values', () => {
  check(`${BOOK}
    class Size(TypedDict, closed=True):
        width: int
    Scores = TypedDict("Scores", {"best": NotRequired[int]}, extra_items=int)

    def use(size: Size, scores: Scores):
        a: Mapping[str, int] = size
        b: dict[str, int] = size  # error: reportAssignmentType
        c: dict[str, int] = scores
        reveal_type(scores["anyone"])  # revealed: int
        reveal_type(list(size.values()))  # revealed: list[int]
        scores.clear()
  `);
});

test('generic and recursive TypedDicts', () => {
  check(`
    from typing import TypedDict

    class Tree[T](TypedDict):
        value: T
        children: list["Tree[T]"]

    def root[T](tree: Tree[T]) -> T: ...

    tree: Tree[int] = {"value": 1, "children": [{"value": 2, "children": []}]}
    reveal_type(tree["children"][0]["value"])  # revealed: int
    reveal_type(root({"value": "a", "children": []}))  # revealed: str
    reveal_type(Tree(value=b"", children=[]))  # revealed: Tree[bytes]
  `);
});

test('a key is no attribute, and hides no method', () => {
  check(`
    from typing import TypedDict

    class Order(TypedDict):
        id: int
        items: list[str]

    def show(order: Order):
        reveal_type(order.items())  # revealed: dict_items[str, object]
        order.id  # error: reportAttributeAccessIssue
  `);
});

test.each([
  ['{"isbn": ""}', 'Book requires "pages"'],
  ['{"isbn": "", "pages": 1, "title": ""}', 'Book has no key "title"'],
  ['{"isbn": "", "pages": None}', '"pages" of Book is "int", not "None"'],
])('the fault of %s is named', (display, cause) => {
  const { engine, module } = analyse({ 'main.py': `${BOOK}\n    book: Book | None = ${display}` });
  const { annotation, value } = module.file.module.statements.at(-1);
  const expected = annotationOf(engine, module, annotation).type;
  expect(explainDisplay(createContext(engine, module.frame), value, expected)).toBe(cause);
});

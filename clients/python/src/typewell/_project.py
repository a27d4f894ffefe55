"""`Project`: a method for each of the Node library's, most of them one line that names it and its result."""

import ast
import os
import threading
from collections.abc import Mapping, Sequence
from typing import TypeAlias, TypeVar, final

from ._connection import Connection
from ._errors import InvalidArgumentError, NoExpressionError
from ._expressions import ExpressionIndex, Span
from ._model import (
    Call,
    CallGroup,
    Change,
    CheckResult,
    Definition,
    Diagnostic,
    Evidence,
    Expression,
    Location,
    OutlineItem,
    Reference,
    ResolvedImport,
    Symbol,
    Type,
)
from ._source import SourceFile

_Result = TypeVar("_Result")
StrPath: TypeAlias = str | os.PathLike[str]
Place: TypeAlias = ast.AST | Location | tuple[int, int] | int
"""An `int` is a line, and the column follows it."""
Subject: TypeAlias = str | Location
"""A dotted name, or a place where the symbol is named, such as a definition's `location`."""


def open_project(
    root: StrPath | None = None, *, python: StrPath | None = None, files: Mapping[str, str] | None = None
) -> "Project":
    """Opens a folder, or texts by their paths under the root `/project`. Code is read only as questions need it.

    `python` is an interpreter or an environment whose packages to use. By default the project's own is looked for.
    """
    if files is not None and root is None and python is None:
        return Project(Connection({"files": dict(files)}))
    if root is None or files is not None:
        raise InvalidArgumentError("open_project takes a root, with or without python, or else files")
    options = {"root": os.path.abspath(root)}
    return Project(Connection(options if python is None else {**options, "python": os.fspath(python)}))


@final
class Project:
    """Every path that it takes may be relative to `root`, and every path that it gives is absolute, with `/`.

    Threads may share it, and take turns.
    """

    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self._turn = threading.RLock()
        self.root = connection.root

    def __enter__(self) -> "Project":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Ends the project's process. What it gave stays readable."""
        with self._turn:
            self._connection.close()

    def files(self) -> list[str]:
        """The project's own Python files, sorted."""
        return self._ask(list[str], "files")

    def warnings(self) -> list[str]:
        """What is wrong with the set-up, such as a mistake in a settings file. Analysis goes on without that part."""
        return self._ask(list[str], "warnings")

    def text_of(self, path: StrPath) -> str:
        """The text into which positions point: decoded, and without a byte-order mark."""
        return self._file(path).text

    def type_of(self, path: StrPath, at: Place, column: int | None = None, *, observed: bool = False) -> Type:
        """The type that the flow of the code gives to an expression, or to a `def`, `class`, parameter or import.

        The first node of a file fetches all its types, and the others are answered from those.
        With `observed`, what the project's own uses suggest stands in for an unknown type. That is a guess.
        """
        with self._turn:
            file = self._file(path)
            span = self._span_of(file, at, column)
            if isinstance(at, ast.AST):
                listed = self._index_of(file, observed).at(span)
                found = listed.type if listed else None
            else:
                found = self._find(Type, "typeAt", file.path, file.engine_range_of(span), {"observed": observed})
        if found is None:
            raise NoExpressionError(f"there is no expression at line {span[0].line}, column {span[0].column} of {path}")
        return found

    def evidence_of(self, path: StrPath, at: Place, column: int | None = None) -> list[Evidence]:
        """Why an expression has its observed type, or where an unknown one was lost. Empty if it is simply known."""
        with self._turn:
            file = self._file(path)
            span = self._span_of(file, at, column)
            return self._ask(list[Evidence], "evidenceAt", file.path, file.engine_range_of(span))

    def declared_type_of(self, path: StrPath, at: Place, column: int | None = None) -> Type | None:
        """The annotation of the variable, parameter or attribute there."""
        return self._find_at("declaredTypeAt", path, at, column)

    def expected_type_of(self, path: StrPath, at: Place, column: int | None = None) -> Type | None:
        """The type that the context asks for, as a parameter does of its argument."""
        return self._find_at("expectedTypeAt", path, at, column)

    def expressions_of(self, path: StrPath, *, observed: bool = False, definitions: bool = False) -> list[Expression]:
        """Every expression of a file with its type, in source order, each before its parts."""
        if definitions:
            options = {"observed": observed, "definitions": True}
            return self._ask(list[Expression], "expressionsOf", os.fspath(path), options)
        return list(self._index_of(self._file(path), observed).all)

    def definitions_of(
        self, path: StrPath, at: Place, column: int | None = None, *, observed: bool = False
    ) -> list[Definition]:
        """What the name or the attribute there stands for. On a union it may be several things."""
        with self._turn:
            file = self._file(path)
            where = file.engine_range_of(self._span_of(file, at, column))
            return self._ask(list[Definition], "definitionsAt", file.path, where, {"observed": observed})

    def outline_of(self, path: StrPath) -> list[OutlineItem]:
        """What a file defines, in source order."""
        return self._ask(list[OutlineItem], "outlineOf", os.fspath(path))

    def members_of(self, type: Type) -> list[Symbol]:
        """The members of an instance, a class or a module, inherited ones too; for a union, the common ones."""
        return self._ask(list[Symbol], "membersOf", _checked(type))

    def docstring_of(self, type: Type) -> str | None:
        """The docstring of the class, function or module."""
        return self._find(str, "docstringOf", _checked(type))

    def is_assignable(self, source: Type, target: Type) -> bool:
        """Whether a value of type `source` may be used where `target` is declared. `Any` and `Unknown` fit both ways."""
        return self._ask(bool, "isAssignable", _checked(source), _checked(target))

    def resolve_name(self, name: str) -> Symbol:
        """The symbol with a dotted name, such as `pathlib.Path.read_text`."""
        return self._ask(Symbol, "resolveName", name)

    def find_calls(self, name: str) -> list[Call]:
        """The calls of a function, a method or a class in the project's files."""
        return self._ask(list[Call], "findCalls", name)

    def search(self, text: str) -> list[Definition]:
        """The project's modules, and what they and their classes define, by a part of the name. The best is first."""
        return self._ask(list[Definition], "search", text)

    def find_references(self, subject: Subject) -> list[Reference]:
        """Every use in the project's files, the sure ones first. The name may be one that a `__getattr__` serves."""
        return self._ask_about(list[Reference], "findReferences", subject)

    def find_subclasses(self, subject: Subject) -> list[Definition]:
        """The project's classes that derive from a class, at any depth."""
        return self._ask_about(list[Definition], "findSubclasses", subject)

    def find_overrides(self, subject: Subject) -> list[Definition]:
        """The project's members that override a member."""
        return self._ask_about(list[Definition], "findOverrides", subject)

    def find_overridden(self, subject: Subject) -> list[Definition]:
        """What a member overrides, the nearest first."""
        return self._ask_about(list[Definition], "findOverridden", subject)

    def find_callers(self, subject: Subject) -> list[CallGroup]:
        """The functions, classes and modules of the project whose code calls a function or a class."""
        return self._ask_about(list[CallGroup], "findCallers", subject)

    def find_callees(self, subject: Subject) -> list[CallGroup]:
        """What the code of a function, a class or a module calls."""
        return self._ask_about(list[CallGroup], "findCallees", subject)

    def rename(self, name: str, new_name: str) -> Change:
        """What renames a symbol or a module wherever it is used. Nothing is written. It may raise `RefusedError`."""
        return self._ask(Change, "rename", name, new_name)

    def move(self, name: str, module: str) -> Change:
        """What moves a definition into a module, which may be new, or gives a module another dotted name."""
        return self._ask(Change, "move", name, module)

    def change_signature(self, name: str, parameters: Sequence[str]) -> Change:
        """`parameters` is the new list, without `self`: present names, `*`, `/`, and new ones with their defaults."""
        return self._ask(Change, "changeSignature", name, list(parameters))

    def resolve_import(self, module: str, importer: StrPath | None = None) -> ResolvedImport | None:
        """The module that an import means, in the file `importer` or at the root."""
        return self._find(ResolvedImport, "resolveImport", module, None if importer is None else os.fspath(importer))

    def diagnostics_of(self, path: StrPath) -> list[Diagnostic]:
        """A file's errors, warnings and information."""
        return self._ask(list[Diagnostic], "diagnosticsOf", os.fspath(path))

    def check(self, *paths: StrPath, baseline: bool = True) -> CheckResult:
        """What `typewell check` would find in some files and folders, or by default in all that the settings include.

        With `baseline=False`, what the project's baseline hides is reported too.
        """
        return self._ask(CheckResult, "check", [os.fspath(path) for path in paths], {"baseline": baseline})

    def check_snippet(self, code: str) -> list[Diagnostic]:
        """Checks code as though it were a file at the root. The project stays as it is."""
        return self._ask(list[Diagnostic], "checkSnippet", code)

    def set_overlay(self, path: StrPath, text: str) -> None:
        """Gives a file unsaved text. It need not exist, and nothing is written."""
        with self._turn:
            self._connection.change_overlay("setOverlay", os.fspath(path), text)

    def remove_overlay(self, path: StrPath) -> None:
        """Gives a file its saved text again."""
        with self._turn:
            self._connection.change_overlay("removeOverlay", os.fspath(path))

    def refresh(self) -> bool:
        """Takes notice of changes on the disk, which is otherwise read only once. Returns whether there were any."""
        with self._turn:
            has_changed = self._ask(bool, "refresh")
            if has_changed:
                self._connection.forget()
            return has_changed

    def _ask(self, result: type[_Result], method: str, *arguments: object) -> _Result:
        with self._turn:
            return self._connection.ask(result, method, *arguments)

    def _ask_about(self, result: type[_Result], method: str, subject: Subject) -> _Result:
        if not isinstance(subject, Location):
            return self._ask(result, method, subject)
        with self._turn:
            where = self._file(subject.path).engine_range_of((subject.start, subject.end))
            return self._ask(result, method, {"path": subject.path, **where})

    def _find(self, result: type[_Result], method: str, *arguments: object) -> _Result | None:
        return self._ask(result, method, *arguments)

    def _find_at(self, method: str, path: StrPath, at: Place, column: int | None) -> Type | None:
        with self._turn:
            file = self._file(path)
            span = self._span_of(file, at, column)
            return self._find(Type, method, file.path, file.engine_range_of(span))

    def _file(self, path: StrPath) -> SourceFile:
        with self._turn:
            return self._connection.file(os.fspath(path))

    def _index_of(self, file: SourceFile, observed: bool = False) -> ExpressionIndex:
        if observed not in file.expressions:
            listed = self._ask(list[Expression], "expressionsOf", file.path, {"observed": observed})
            file.expressions[observed] = ExpressionIndex(listed)
        return file.expressions[observed]

    def _span_of(self, file: SourceFile, at: Place, column: int | None) -> Span:
        """Where `ast` has a node and the engine has none, the span of what stands for it."""
        span = file.span_of(at if column is None else (at, column))
        match at:
            case ast.Starred() if not self._index_of(file).at(span):
                return self._span_of(file, at.value, None)
            case ast.alias():
                stand_in = next(reversed(self._index_of(file).names_in(span)), None)
            case ast.FunctionDef() | ast.AsyncFunctionDef() | ast.ClassDef() | ast.arg():
                stand_in = next(iter(self._index_of(file).names_in(span)), None)
            case ast.Constant(value=str()) | ast.FormattedValue() | ast.JoinedStr():
                index = self._index_of(file)
                stand_in = index.at(span) or index.string_around(span)
            case ast.AST() if not isinstance(at, ast.expr):
                raise NoExpressionError(
                    f"the ast.{type(at).__name__} at line {span[0].line} of {file.path} has no type"
                )
            case _:
                return span
        return (stand_in.location.start, stand_in.location.end) if stand_in else span


def _checked(given: object) -> Type:
    if not isinstance(given, Type):
        raise InvalidArgumentError(f"expected a Type that the project gave, not {type(given).__name__}")
    return given

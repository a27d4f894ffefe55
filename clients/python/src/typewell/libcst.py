"""Types for LibCST's visitors and codemods. It needs the extra `typewell[libcst]`."""

import pickle
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import libcst as cst
from libcst.metadata import BaseMetadataProvider, CodeRange, MetadataWrapper, PositionProvider

from ._errors import InvalidArgumentError
from ._expressions import ExpressionIndex, Span
from ._model import Expression, Position, Type
from ._project import Project, StrPath, open_project
from ._source import lines_of

__all__ = ["Inferred", "TypeProvider", "wrap"]


@dataclass(frozen=True, slots=True)
class Inferred:
    type: Type
    callees: tuple[str, ...] = ()
    """For a call, the qualified name of each function or class that it may call. Empty unless all are known."""


def wrap(project: Project, path: StrPath, module: cst.Module | None = None) -> MetadataWrapper:
    """A file that is ready for `TypeProvider`. To keep its encoding, give the `module` that you parsed from its bytes."""
    file = _typed_file(project, path)
    return MetadataWrapper(module or cst.parse_module(file.text), cache={TypeProvider: file})


class TypeProvider(BaseMetadataProvider[Inferred]):
    """Gives an `Inferred` to each expression, under `wrap`, a `FullRepoManager` or `python -m libcst.tool codemod`."""

    METADATA_DEPENDENCIES = (PositionProvider,)

    @staticmethod
    def gen_cache(root_path: Path, paths: list[str], *_: object, **__: object) -> Mapping[str, object]:
        # All is fetched now, since a codemod writes some files before it reads others.
        folder = tempfile.TemporaryDirectory(prefix="typewell-")
        with open_project(root_path) as project:
            return {path: _SavedFile.save(_typed_file(project, path), folder, n) for n, path in enumerate(paths)}

    def _gen_impl(self, module: cst.Module) -> None:
        file = self.cache.load() if isinstance(self.cache, _SavedFile) else self.cache
        if not isinstance(file, _TypedFile):
            raise InvalidArgumentError("TypeProvider needs typewell.libcst.wrap, or a FullRepoManager")
        if _lines_of_code(module.code) != _lines_of_code(file.text):
            raise InvalidArgumentError(f"the module is not the text of {file.path} from which the types were taken")
        index, places = ExpressionIndex(file.expressions), self.metadata[PositionProvider]
        types = {node: found.type for node, span in _expressions_in(places) if (found := _find(index, node, span))}
        for node, type in types.items():
            callee = types.get(node.func) if isinstance(node, cst.Call) else None
            self._give(node, Inferred(type, _names_of(callee) if callee else ()))
            if isinstance(node, cst.Attribute):
                self._give(node.attr, Inferred(type))

    def _give(self, node: cst.CSTNode, inferred: Inferred) -> None:
        # LibCST leaves out the argument of the alias that it gives this parameter.
        self.set_metadata(node, inferred)  # typewell: ignore[reportUnknownMemberType]


class _TypedFile(NamedTuple):
    path: str
    text: str
    expressions: Sequence[Expression]


def _typed_file(project: Project, path: StrPath) -> _TypedFile:
    return _TypedFile(str(path), project.text_of(path), project.expressions_of(path))


@dataclass(frozen=True)
class _SavedFile:
    """LibCST sends every file's cache to its workers with each task, so the cache itself stays on the disk."""

    path: Path
    folder: tempfile.TemporaryDirectory[str] | None = None
    """It is removed once no original refers to it."""

    @staticmethod
    def save(file: _TypedFile, folder: tempfile.TemporaryDirectory[str], number: int) -> "_SavedFile":
        path = Path(folder.name, str(number))
        path.write_bytes(pickle.dumps(file))
        return _SavedFile(path, folder)

    def load(self) -> object:
        return pickle.loads(self.path.read_bytes())

    def __reduce__(self) -> tuple[object, ...]:
        return _SavedFile, (self.path,)


def _expressions_in(places: Mapping[cst.CSTNode, object]) -> Iterator[tuple[cst.CSTNode, Span]]:
    """With their spans as in `ast`, where a tuple and a generator own their parentheses, even those of a call."""
    for node, place in places.items():
        match node:
            case (
                cst.Tuple(lpar=[*_, opening], rpar=[closing, *_])
                | cst.GeneratorExp(lpar=[*_, opening], rpar=[closing, *_])
            ):
                yield node, (_span_of(places[opening])[0], _span_of(places[closing])[1])
            case cst.Call(args=[cst.Arg(value=cst.GeneratorExp(lpar=[]) as generator)]):
                line, column = _span_of(places[node.whitespace_before_args])[0]
                yield generator, (Position(line, column - 1), _span_of(place)[1])
                yield node, _span_of(place)
            case cst.BaseExpression():
                yield node, _span_of(place)
            case _:
                pass


def _find(index: ExpressionIndex, node: cst.CSTNode, span: Span) -> Expression | None:
    return index.at(span) or (index.string_around(span) if isinstance(node, cst.BaseString) else None)


def _span_of(place: object) -> Span:
    assert isinstance(place, CodeRange)
    return Position(place.start.line, place.start.column), Position(place.end.line, place.end.column)


def _names_of(callee: Type) -> tuple[str, ...]:
    choices = callee.alternatives if callee.kind == "union" else (callee,)
    names = [each.qualified_name for each in choices if each.kind in ("function", "class") and each.qualified_name]
    return tuple(dict.fromkeys(names)) if len(names) == len(choices) else ()


def _lines_of_code(text: str) -> list[str]:
    return lines_of(text.removeprefix("\ufeff").rstrip())

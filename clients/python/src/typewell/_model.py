"""What questions give. Replies are decoded by these annotations, so a new field needs only its line here."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal, NamedTuple


class Position(NamedTuple):
    """As in `tokenize` and LibCST: lines count from 1, and columns count characters from 0."""

    line: int
    column: int


@dataclass(frozen=True, slots=True)
class Location:
    path: str
    """Absolute, with forward slashes."""
    start: Position
    end: Position
    """Just past the last character."""
    start_offset: int
    """An index into `text_of(path)`."""
    end_offset: int


@dataclass(frozen=True, eq=False, repr=False)
class Type:
    """It can be read for ever. To be passed back to the project, it must be newer than the project's last change.

    Types refer to each other in circles, and are equal only if they are the same object.
    """

    kind: Literal[
        "instance",
        "none",
        "class",
        "function",
        "property",
        "module",
        "union",
        "typeVariable",
        "alias",
        "repeated",
        "never",
        "any",
        "unknown",
    ]
    """`any` is what the code says, and `unknown` is what Typewell could not tell."""
    text: str
    """As Python would spell it: `dict[str, int] | None`."""
    qualified_name: str | None = None
    """Of the class, function, module, type variable or alias, where it is declared: `builtins.dict`."""
    declaration: Location | None = None
    """The name in the declaration."""
    arguments: tuple[Type, ...] = ()
    """The type arguments, or a tuple's elements."""
    alternatives: tuple[Type, ...] = ()
    """The members of a union, or the constraints of a type variable."""
    bases: tuple[Type, ...] = ()
    """The direct base classes, with their type arguments filled in."""
    signatures: tuple[Signature, ...] = ()
    """One for each overload."""
    of: Type | None = None
    """The instances of a class object, the bound of a type variable, the value of an alias, or what is repeated."""
    literal: str | int | bool | None = None
    """An enum member is its name, bytes are a character each, and an integer beyond 2**53 is its digits."""
    alias: str | None = None
    """The qualified name of the alias by which the type was written."""
    is_partly_unknown: bool = False
    """It has `Unknown` inside it, as `list[Unknown]` has."""
    is_truncated: bool = False
    """It nests so deeply that its bases, signatures and value are left out."""

    def __str__(self) -> str:
        return self.text

    def __repr__(self) -> str:
        return f"<Type {self.text}>"


@dataclass(frozen=True, slots=True)
class Signature:
    text: str
    """`(name: str, *, loud: bool = False) -> None`. A bound method has no `self`."""
    parameters: tuple[Parameter, ...]
    returns: Type


@dataclass(frozen=True, slots=True)
class Parameter:
    name: str
    """Empty in `Callable[[int], str]`."""
    kind: Literal["positionalOnly", "standard", "variadic", "keywordOnly", "keywords"]
    type: Type
    has_default: bool = False


@dataclass(frozen=True, slots=True)
class Symbol:
    """Something with a name: a module, or a member of a module or of a class."""

    name: str
    qualified_name: str
    """Where it is declared, however it was reached: `shop.store.Store.save` for `shop.Store.save`."""
    kind: Literal["module", "class", "function", "method", "property", "variable", "typeAlias"]
    type: Type
    declared_in: str | None = None
    """The qualified name of the class that declares it."""
    declaration: Location | None = None
    docstring: str | None = None


@dataclass(frozen=True, slots=True)
class Call:
    match: Literal["exact", "inherited", "override", "unknownReceiver"]
    """`unknownReceiver` may or may not call what was asked about."""
    location: Location
    name: str
    """What is called: `save` in `store.save(item)`."""
    name_location: Location
    caller: str
    """The qualified name of the function, class or module that holds the call."""
    arguments: tuple[Argument, ...]
    callee: str | None = None
    """The qualified name of the function that the types say is called."""
    receiver: Type | None = None
    """The type of `store` in `store.save(item)`."""
    observed: Literal["target", "other"] | None = None
    """For an unknown receiver, whether the project's own uses suggest what was asked about. It is a guess."""
    observed_receiver: Type | None = None


@dataclass(frozen=True, slots=True)
class Argument:
    text: str
    """Its source, with its keyword or its stars."""
    location: Location
    value: str
    """The source of the `2` in `b=2`, without any parentheses around it."""
    value_location: Location
    type: Type
    keyword: str | None = None
    star: Literal["*", "**"] | None = None
    parameter: str | None = None
    """None if it fits no parameter, or if unpacking leaves open which."""


@dataclass(frozen=True, slots=True)
class Definition:
    """Where a symbol is defined."""

    name: str
    qualified_name: str
    """`shop.store.Store.save.item` for a parameter of that method."""
    kind: Literal[
        "module",
        "class",
        "enum",
        "enumMember",
        "function",
        "method",
        "property",
        "attribute",
        "variable",
        "constant",
        "parameter",
        "typeAlias",
        "typeParameter",
    ]
    location: Location
    """The name. That of a module is empty, at its start."""
    extent: Location
    """The whole `def`, `class` or assignment, with any decorators."""
    is_local: bool = False
    """No other file can refer to it, and its qualified name may be shared with other locals."""
    is_observed: bool = False
    """It was reached through an observed type, and so is a guess."""


@dataclass(frozen=True, slots=True)
class OutlineItem(Definition):
    children: tuple[OutlineItem, ...] = ()


@dataclass(frozen=True, slots=True)
class Reference:
    location: Location
    """The name alone, even where it lies within a string or a longer name."""
    role: Literal["declaration", "import", "write", "read"]
    holder: str
    """The qualified name of the function, class or module that holds it."""
    is_doubtful: bool = False
    """It has the symbol's name, but the type of its receiver does not tell whether it is the symbol."""
    observed: Literal["target", "other"] | None = None
    """For a doubtful one, whether the project's own uses suggest the symbol. It is a guess."""


@dataclass(frozen=True, slots=True)
class CallGroup:
    """The calls between two definitions."""

    definition: Definition
    """The one that was not asked about."""
    locations: tuple[Location, ...]
    """Of the called name in each call."""


@dataclass(frozen=True, slots=True)
class Expression:
    location: Location
    kind: Literal[
        "name", "identifier", "literal", "attribute", "subscript", "call", "operation", "collection", "lambda", "other"
    ]
    """`identifier` is the name in a definition, a parameter, a keyword argument or an import."""
    type: Type
    is_annotation: bool = False
    """It is part of an annotation, and `type` is the one that it denotes: `int`, not `type[int]`."""
    observed: Type | None = None
    """With `observed=True`, the same as `type` where that is a guess."""
    definitions: tuple[Definition, ...] = ()
    """With `definitions=True`, what a name or an attribute stands for."""


@dataclass(frozen=True, slots=True)
class Evidence:
    """One link behind an observed type. It explains the nearest link before it that has a lesser `depth`."""

    location: Location
    kind: str
    """Such as `argument`, `store` or `docstring`; `lost` where the trail of an unknown type ends."""
    depth: int
    text: str


@dataclass(frozen=True, slots=True)
class Diagnostic:
    location: Location
    severity: Literal["error", "warning", "information"]
    message: str
    rule: str | None = None
    """None for what no setting switches off, such as a syntax error."""


@dataclass(frozen=True, slots=True)
class CheckResult:
    passed: bool
    """There is no error."""
    files: tuple[str, ...]
    """Those that were checked."""
    diagnostics: tuple[Diagnostic, ...]
    """Mistakes in the settings, and files that cannot be read, are among them."""
    remarks: tuple[str, ...]
    """What was left out, and why."""


@dataclass(frozen=True, slots=True)
class ResolvedImport:
    name: str
    """Absolute and dotted."""
    path: str
    """The file, or the folder of a namespace package."""
    form: Literal["source", "stub", "namespace", "native"]
    origin: Literal["project", "stdlib", "installed", "bundledStubs"]


@dataclass(frozen=True, slots=True)
class Edit:
    location: Location
    text: str


@dataclass(frozen=True, slots=True)
class ChangedFile:
    path: str
    is_new: bool
    text: str
    """After the edits."""
    edits: tuple[Edit, ...]


@dataclass(frozen=True, slots=True)
class Move:
    old_path: str
    new_path: str


@dataclass(frozen=True, slots=True)
class Doubt:
    location: Location
    reason: str
    is_edited: bool
    """It probably means what was changed, so the change has its edit."""
    text: str | None = None
    """What the place should become, if it does."""


@dataclass(frozen=True, slots=True)
class Change:
    """To make it, write each file's text and then make the moves."""

    files: tuple[ChangedFile, ...]
    moves: tuple[Move, ...]
    doubts: tuple[Doubt, ...]

/** The rules, under Pyright's names. docs/rules.md is made from this table, and a test runs each example. */

export type Level = 'none' | 'information' | 'warning' | 'error';
export const MODES = ['off', 'basic', 'standard', 'strict'] as const;
export type Mode = (typeof MODES)[number];
type Levels = Readonly<Record<Mode, Level>>;

export interface RuleDefinition {
  readonly levels: Levels;
  /** Markdown. */
  readonly summary: string;
  /** Python that breaks the rule. */
  readonly example: string;
  /** Markdown. How to mend the code, where the summary does not make that plain. */
  readonly advice?: string;
  /** A tagged rule that is off still shows in editors, as a hint. */
  readonly tag?: 'unnecessary' | 'deprecated';
}

const ALWAYS: Levels = { off: 'warning', basic: 'error', standard: 'error', strict: 'error' };
const ALWAYS_WARNING: Levels = { off: 'warning', basic: 'warning', standard: 'warning', strict: 'warning' };
const WARNING: Levels = { off: 'none', basic: 'warning', standard: 'warning', strict: 'error' };
const BASIC: Levels = { off: 'none', basic: 'error', standard: 'error', strict: 'error' };
const STANDARD: Levels = { off: 'none', basic: 'none', standard: 'error', strict: 'error' };
const STRICT: Levels = { off: 'none', basic: 'none', standard: 'none', strict: 'error' };
const NEVER: Levels = { off: 'none', basic: 'none', standard: 'none', strict: 'none' };

const DEFINITIONS = {
  reportAbstractUsage: {
    levels: BASIC,
    summary: 'An abstract class is instantiated, or an abstract method is called.',
    example: 'from collections.abc import Sized\nclass Box(Sized): ...\nBox()',
  },
  reportArgumentType: {
    levels: BASIC,
    summary: 'An argument, or a default, does not fit its parameter.',
    example: 'len(3)',
    advice:
      'If the value may be `None` or of several types, test it first. If a `list[int]` is refused for a `list[float]`, declare the parameter as `Sequence[float]`, which promises not to add to it.',
  },
  reportAssertAlwaysTrue: {
    levels: WARNING,
    summary: 'An assertion tests a tuple, and so cannot fail.',
    example: 'assert (1 > 2, "never shown")',
  },
  reportAssertTypeFailure: {
    levels: BASIC,
    summary: '`assert_type` finds another type.',
    example: 'from typing import assert_type\nassert_type(input(), int)',
  },
  reportAssignmentType: {
    levels: BASIC,
    summary: 'A value does not fit the variable.',
    example: 'count: int = "three"',
    advice: 'Widen the annotation, as in `int | str`, or use another variable.',
  },
  reportAttributeAccessIssue: {
    levels: BASIC,
    summary: 'An attribute is missing, read-only, or given a wrong value.',
    example: '"text".uper()',
    advice:
      'If only some members of a union have it, test with `isinstance` first. If it is set at run time, declare it in the class body, as in `size: int`.',
  },
  reportCallInDefaultInitializer: {
    levels: NEVER,
    summary: 'A default is a call or a mutable display.',
    example: 'def add(items=[]): ...',
    advice: 'A default is made once, when the function is defined. Use `None`, and make the value in the body.',
  },
  reportCallIssue: {
    levels: BASIC,
    summary: 'Arguments are missing or extra, no overload fits, or the value cannot be called.',
    example: 'len()',
  },
  reportConstantRedefinition: {
    levels: STRICT,
    summary: 'A name in capitals is assigned twice.',
    example: 'LIMIT = 1\nLIMIT = 2',
  },
  reportDeprecated: {
    levels: STRICT,
    summary: 'Something marked `@deprecated` is used.',
    example: 'from warnings import deprecated\n@deprecated("use new")\ndef old(): ...\nold()',
    tag: 'deprecated',
  },
  reportDuplicateImport: {
    levels: STRICT,
    summary: 'An import is repeated.',
    example: 'import os\nimport os',
  },
  reportFunctionMemberAccess: {
    levels: STANDARD,
    summary: 'An attribute that functions lack is used on one.',
    example: 'def run(): ...\nrun.calls',
  },
  reportGeneralTypeIssues: {
    levels: BASIC,
    summary: 'Any other breach of the typing specification.',
    example: 'from typing import Final\nLIMIT: Final = 1\nLIMIT = 2',
  },
  reportIgnoredArgument: {
    levels: WARNING,
    summary: 'A keyword names no field of a [Pydantic model](frameworks.md#pydantic), which drops it in silence.',
    example: 'from pydantic import BaseModel\nclass Ping(BaseModel): ...\nPing(count=1)',
  },
  reportImplicitOverride: {
    levels: NEVER,
    summary: 'A method overrides another without `@override`.',
    example: 'class Stack(list):\n    def clear(self): ...',
  },
  reportImplicitStringConcatenation: {
    levels: NEVER,
    summary: 'Two strings are joined by standing side by side, as when a comma is missing.',
    example: 'names = ["ada", "grace" "edsger"]',
  },
  reportImportCycles: {
    levels: NEVER,
    summary: 'A module imports one that, directly or through others, imports it in turn.',
    example: 'import imports_this_module',
    advice: 'Move the import into the function that needs it, or under `if TYPE_CHECKING:` if only annotations do.',
  },
  reportIncompatibleMethodOverride: {
    levels: STANDARD,
    summary: 'A method cannot stand for the one that it overrides.',
    example: 'class Base:\n    def run(self) -> int: ...\nclass Child(Base):\n    def run(self) -> str: ...',
    advice:
      "Code that holds the base may be given the subclass. So an override must accept every call that the base's method does, under the same names, and return what it promises.",
  },
  reportIncompatibleVariableOverride: {
    levels: STANDARD,
    summary: 'A variable cannot stand for the one that it overrides.',
    example: 'class Base:\n    size: int\nclass Child(Base):\n    size: str',
    advice:
      'Code that holds the base may store any value of its type, so a subclass cannot even narrow it. Make the base generic, or its attribute a read-only property.',
  },
  reportIncompleteStub: {
    levels: STRICT,
    summary: 'A stub has a `__getattr__` of its own, and so gives a type to any name.',
    example: '# In a .pyi file\ndef __getattr__(name: str) -> object: ...',
  },
  reportInconsistentConstructor: {
    levels: STRICT,
    summary: '`__new__` and `__init__` take different arguments.',
    example:
      'class Box:\n    def __new__(cls, size: int): return super().__new__(cls)\n    def __init__(self, name: str) -> None: ...',
  },
  reportInconsistentOverload: {
    levels: BASIC,
    summary: 'Overloads disagree with each other or with their implementation.',
    example:
      'from typing import overload\n@overload\ndef read(key: int) -> int: ...\n@overload\ndef read(key: str) -> str: ...\ndef read(key: int) -> int | str: ...',
  },
  reportIndexIssue: {
    levels: BASIC,
    summary: 'A value cannot be indexed.',
    example: 'len("text")[0]',
  },
  reportInvalidDirective: {
    levels: WARNING,
    summary: 'A `# typewell:` or `# pyright:` comment is mistaken. Pyright has no such rule.',
    example: '# typewell: reportCalIssue=false',
  },
  reportInvalidStringEscapeSequence: {
    levels: WARNING,
    summary: 'A backslash begins no escape.',
    example: 'pattern = "\\d+"',
  },
  reportInvalidStubStatement: {
    levels: STRICT,
    summary: 'A stub has a statement that only makes sense in code that runs.',
    example: '# In a .pyi file\nprint("loaded")',
  },
  reportInvalidTypeArguments: {
    levels: BASIC,
    summary: 'Type arguments are too many, too few, or outside their bounds.',
    example: 'names: list[str, int]',
  },
  reportInvalidTypeForm: {
    levels: ALWAYS,
    summary: 'An annotation is not a type.',
    example: 'names: [str]',
  },
  reportInvalidTypeVarUse: {
    levels: WARNING,
    summary: 'A type variable appears only once in a signature.',
    example: 'def show[T](value: T) -> None: ...',
  },
  reportMatchNotExhaustive: {
    levels: STRICT,
    summary: 'A `match` leaves out some values.',
    example: 'def show(value: int | str):\n    match value:\n        case int(): ...',
  },
  reportMissingImports: {
    levels: ALWAYS,
    summary: 'A module cannot be found.',
    example: 'import no_such_module',
    advice:
      '`typewell env MODULE` shows where it was looked for. Install it, choose the environment with `--python`, or add its folder to `extraPaths`.',
  },
  reportMissingModuleSource: {
    levels: ALWAYS_WARNING,
    summary: 'A module has a bundled stub, but is not installed.',
    example: 'import yaml',
  },
  reportMissingParameterType: {
    levels: STRICT,
    summary: 'A parameter has no annotation.',
    example: 'def show(value): ...',
  },
  reportMissingReturnType: {
    levels: NEVER,
    summary: 'A function has no return annotation. Pyright has no such rule.',
    example: 'def show(value: int): ...',
  },
  reportMissingSuperCall: {
    levels: NEVER,
    summary: 'A constructor, `__enter__` or `__exit__` does not call the one that it inherits.',
    example: 'class Stack(list):\n    def __init__(self): ...',
  },
  reportMissingTypeArgument: {
    levels: STRICT,
    summary: 'A generic class is named without type arguments.',
    example: 'names: list',
  },
  reportMissingTypeStubs: {
    levels: STRICT,
    summary: 'An installed package has neither stubs nor `py.typed`.',
    example: 'import untyped_library',
  },
  reportNoOverloadImplementation: {
    levels: BASIC,
    summary: 'Overloads lack an implementation.',
    example:
      'from typing import overload\n@overload\ndef read(key: int) -> int: ...\n@overload\ndef read(key: str) -> str: ...',
  },
  reportOperatorIssue: {
    levels: BASIC,
    summary: 'An operator does not apply to its operands.',
    example: 'total = "1" + 1',
  },
  reportOptionalCall: {
    levels: BASIC,
    summary: 'A value that may be `None` is called.',
    example: 'def run(hook: type | None):\n    hook()',
  },
  reportOptionalContextManager: {
    levels: BASIC,
    summary: 'A value that may be `None` is used in `with`.',
    example: 'def run(view: memoryview | None):\n    with view: ...',
  },
  reportOptionalIterable: {
    levels: BASIC,
    summary: 'A value that may be `None` is iterated.',
    example: 'def run(name: str | None):\n    for letter in name: ...',
  },
  reportOptionalMemberAccess: {
    levels: BASIC,
    summary: 'An attribute is used on a value that may be `None`.',
    example: 'def run(name: str | None):\n    name.upper()',
    advice: 'Test it first, with `if name is not None:`, or with `assert name is not None` if it never is.',
  },
  reportOptionalOperand: {
    levels: BASIC,
    summary: 'An operator is applied to a value that may be `None`.',
    example: 'def run(count: int | None):\n    return count + 1',
  },
  reportOptionalSubscript: {
    levels: BASIC,
    summary: 'A value that may be `None` is indexed.',
    example: 'def run(name: str | None):\n    return name[0]',
  },
  reportOverlappingOverload: {
    levels: STANDARD,
    summary: 'An overload is hidden by an earlier one, or contradicts a later one.',
    example:
      'from typing import overload\n@overload\ndef read(key: object) -> int: ...\n@overload\ndef read(key: str) -> int: ...\ndef read(key): ...',
  },
  reportPossiblyUnboundVariable: {
    levels: STANDARD,
    summary: 'A name has no value on some path.',
    example: 'if input():\n    name = "x"\nprint(name)',
    advice: 'Give it a value before the branch, or on every path.',
  },
  reportPrivateImportUsage: {
    levels: BASIC,
    summary: 'A name is taken from a `py.typed` package that only imports it.',
    example: 'from typed_library import Path',
  },
  reportPrivateUsage: {
    levels: STRICT,
    summary: 'A name with a leading underscore is used outside its class or module.',
    example: 'class Box:\n    _size = 1\nprint(Box()._size)',
  },
  reportPropertyTypeMismatch: {
    levels: NEVER,
    summary: 'A setter takes what its getter cannot give.',
    example:
      'class Box:\n    @property\n    def size(self) -> int: ...\n    @size.setter\n    def size(self, value: str) -> None: ...',
  },
  reportRedeclaration: {
    levels: BASIC,
    summary: 'A later declaration hides an earlier one.',
    example: 'def run(): ...\ndef run(): ...',
  },
  reportReturnType: {
    levels: BASIC,
    summary: 'A function returns or yields what its annotation excludes.',
    example: 'def size() -> int:\n    return "large"',
  },
  reportSelfClsParameterName: {
    levels: WARNING,
    summary: "A method's first parameter is not `self` or `cls`.",
    example: 'class Box:\n    def open(): ...',
  },
  reportTypeCommentUsage: {
    levels: STRICT,
    summary: 'A type is given in a comment, and not in an annotation.',
    example: 'names = []  # type: list[str]',
  },
  reportTypedDictNotRequiredAccess: {
    levels: BASIC,
    summary: 'A key that may be absent is read.',
    example:
      'from typing import TypedDict\nclass Movie(TypedDict, total=False):\n    year: int\ndef year(movie: Movie):\n    return movie["year"]',
    advice: 'Test `"year" in movie` first, or use `movie.get("year")`.',
  },
  reportUnboundVariable: {
    levels: BASIC,
    summary: 'A name has no value yet.',
    example: 'def run():\n    print(name)\n    name = "x"',
  },
  reportUndefinedVariable: {
    levels: ALWAYS,
    summary: 'A name is not defined.',
    example: 'pirnt("hello")',
  },
  reportUnhashable: {
    levels: BASIC,
    summary: 'A key of a dict or a member of a set is not hashable.',
    example: 'seen = {[1, 2]}',
  },
  reportUninitializedInstanceVariable: {
    levels: NEVER,
    summary: 'An attribute gets no value in the class body or in `__init__`.',
    example: 'class Box:\n    size: int',
  },
  reportUnknownArgumentType: {
    levels: STRICT,
    summary: "An argument's type is not fully known.",
    example: 'def show(value):\n    print(value)',
    advice:
      'Annotate the place that the value comes from. After `isinstance(value, list)` the elements are unknown: say what they are with `cast`.',
  },
  reportUnknownField: {
    levels: BASIC,
    summary:
      'A lookup, a keyword or a string names no field of a [Django](frameworks.md#django) or [Pydantic](frameworks.md#pydantic) model.',
    example: 'from django.db import models\nclass Band(models.Model): ...\nBand.objects.filter(name="Low")',
  },
  reportUnknownLambdaType: {
    levels: STRICT,
    summary: "A lambda's result is not fully known.",
    example: 'same = lambda value: value',
  },
  reportUnknownMemberType: {
    levels: STRICT,
    summary: "An attribute's type is not fully known.",
    example: 'def show(value):\n    return value.name',
    advice:
      'Annotate the place that the value comes from. An empty list needs that where it is made: `names: list[str] = []`.',
  },
  reportUnknownParameterType: {
    levels: STRICT,
    summary: 'The type of a parameter or a result is not fully known.',
    example: 'def show(value): ...',
  },
  reportUnknownVariableType: {
    levels: STRICT,
    summary: "A variable's type is not fully known.",
    example: 'def show(value):\n    copy = value',
    advice: 'Annotate the variable, or the place that its value comes from. `Any` counts as known.',
  },
  reportUnnecessaryCast: {
    levels: STRICT,
    summary: 'A value is cast to the type that it has.',
    example: 'from typing import cast\nname = cast(str, input())',
  },
  reportUnnecessaryComparison: {
    levels: STRICT,
    summary: 'Two values that cannot be equal are compared.',
    example: 'print(input() == 3)',
  },
  reportUnnecessaryContains: {
    levels: STRICT,
    summary: 'A container cannot hold the value that is sought.',
    example: 'print(input() in [1, 2])',
  },
  reportUnnecessaryIsInstance: {
    levels: STRICT,
    summary: 'An `isinstance` or `issubclass` test always has the same outcome.',
    example: 'print(isinstance(input(), str))',
  },
  reportUnnecessaryTypeIgnoreComment: {
    levels: NEVER,
    summary: 'An ignore comment silences nothing.',
    example: 'count: int = 3  # type: ignore',
  },
  reportUnreachable: {
    levels: NEVER,
    summary:
      'Code cannot run. A branch for another version or platform, or for when `TYPE_CHECKING` is false, is spared.',
    example: 'def run():\n    return\n    print("done")',
    tag: 'unnecessary',
  },
  reportUnsupportedDunderAll: {
    levels: WARNING,
    summary: '`__all__` lists a name that the module lacks.',
    example: '__all__ = ["missing"]',
  },
  reportUntypedBaseClass: {
    levels: STRICT,
    summary: 'A base class is unknown.',
    example: 'def make(base):\n    class Child(base): ...',
  },
  reportUntypedClassDecorator: {
    levels: STRICT,
    summary: "A class's decorator is unknown.",
    example: 'def make(wrap):\n    @wrap\n    class Box: ...',
  },
  reportUntypedFunctionDecorator: {
    levels: STRICT,
    summary: "A function's decorator is unknown.",
    example: 'def make(wrap):\n    @wrap\n    def run(): ...',
  },
  reportUntypedNamedTuple: {
    levels: STRICT,
    summary: '`namedtuple` is used, whose fields have no types.',
    example: 'from collections import namedtuple\nPoint = namedtuple("Point", "x y")',
  },
  reportUnusedCallResult: {
    levels: NEVER,
    summary: 'The result of a call is dropped.',
    example: '"text".upper()',
  },
  reportUnusedClass: {
    levels: STRICT,
    summary: 'A private or local class is never used.',
    example: 'class _Helper: ...',
    tag: 'unnecessary',
  },
  reportUnusedCoroutine: {
    levels: BASIC,
    summary: 'A coroutine is made and never awaited.',
    example: 'async def save(): ...\nsave()',
  },
  reportUnusedExcept: {
    levels: BASIC,
    summary: 'An earlier clause catches all that an `except` clause would.',
    example: 'try:\n    input()\nexcept Exception: ...\nexcept ValueError: ...',
  },
  reportUnusedExpression: {
    levels: WARNING,
    summary: 'A value is computed and dropped.',
    example: 'input() == "yes"',
  },
  reportUnusedFunction: {
    levels: STRICT,
    summary: 'A private or local function is never used.',
    example: 'def _helper(): ...',
    tag: 'unnecessary',
  },
  reportUnusedImport: {
    levels: STRICT,
    summary: 'An import is never used.',
    example: 'import os',
    tag: 'unnecessary',
  },
  reportUnusedVariable: {
    levels: STRICT,
    summary: 'A local variable is never read.',
    example: 'def run():\n    count = 1',
    tag: 'unnecessary',
  },
  reportWildcardImportFromLibrary: {
    levels: WARNING,
    summary: 'Every name of a library is imported with `*`.',
    example: 'from os import *',
  },
} satisfies Record<`report${string}`, RuleDefinition>;

/**
 * What a problem is reported under. A `fault` has no rule, and cannot be switched off.
 * Code for an `otherTarget`, such as another platform, is only ever a hint.
 */
export type Rule = keyof typeof DEFINITIONS | 'fault' | 'revealType' | 'otherTarget';

export const RULES: ReadonlyMap<string, RuleDefinition> = new Map(Object.entries(DEFINITIONS));

export function tagOf(rule: Rule): RuleDefinition['tag'] {
  return rule === 'otherTarget' ? 'unnecessary' : RULES.get(rule)?.tag;
}

/** The switches that change what is inferred in a file, with their defaults. */
export const INFERENCE_SWITCHES = {
  strictListInference: false,
  strictSetInference: false,
  strictDictionaryInference: false,
  strictParameterNoneValue: true,
  enableExperimentalFeatures: false,
};

export type InferenceSwitches = Readonly<typeof INFERENCE_SWITCHES>;

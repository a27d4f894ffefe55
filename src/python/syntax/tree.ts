/**
 * The syntax tree: plain tagged objects whose ranges are UTF-16 offsets.
 * Ranges of expressions are CPython's: without enclosing parentheses, except for tuples and generators.
 */

export interface Span {
  readonly start: number;
  readonly end: number;
}

interface NodeOf<Kind extends string> extends Span {
  readonly kind: Kind;
  /** Dense and unique within a file, for side tables. Bodies are numbered when parsed, so it implies no order. */
  readonly id: number;
  /** Undefined only for the module. */
  readonly parent: Node | undefined;
}

export type Node = Module | Statement | Expression | Pattern | Clause;

/** The nodes that are only ever parts of a statement or an expression. */
export type Clause =
  | Identifier
  | Argument
  | DictEntry
  | ForClause
  | Parameter
  | TypeParameter
  | IfBranch
  | ExceptHandler
  | WithItem
  | MatchCase
  | ImportAlias
  | ModulePath;

export interface Module extends NodeOf<'Module'> {
  readonly statements: readonly Statement[];
}

/** A name that is not an expression: of a definition, a parameter, a member, a keyword or an import. */
export interface Identifier extends NodeOf<'Identifier'> {
  /** NFKC-normalised; empty where half-typed code lacks it, as in `a.`. */
  readonly name: string;
}

// Expressions

export type Expression =
  | Name
  | NumberLiteral
  | StringLiteral
  | FormattedString
  | Constant
  | Attribute
  | Subscript
  | Slice
  | Call
  | Unary
  | Binary
  | Logical
  | Compare
  | Conditional
  | Lambda
  | Await
  | Yield
  | YieldFrom
  | Starred
  | Walrus
  | ListDisplay
  | SetDisplay
  | TupleDisplay
  | DictDisplay
  | Comprehension
  | Missing;

export interface Name extends NodeOf<'Name'> {
  readonly name: string;
}

export interface NumberLiteral extends NodeOf<'Number'> {
  readonly form: 'int' | 'float' | 'complex';
  /** A bigint only for an integer that a number cannot hold safely. */
  readonly value: number | bigint;
}

/** One or more adjacent string tokens, none of them formatted. */
export interface StringLiteral extends NodeOf<'String'> {
  readonly form: 'str' | 'bytes';
  /** With escapes resolved. Bytes are one character each. */
  readonly value: string;
}

/** Adjacent string tokens of which at least one is an f-string or a t-string. */
export interface FormattedString extends NodeOf<'FormattedString'> {
  readonly form: 'str' | 'template';
  /** Every replacement field in source order, those inside format specifications too. */
  readonly fields: readonly Expression[];
}

export interface Constant extends NodeOf<'Constant'> {
  readonly value: 'True' | 'False' | 'None' | '...';
}

export interface Attribute extends NodeOf<'Attribute'> {
  readonly value: Expression;
  readonly member: Identifier;
}

export interface Subscript extends NodeOf<'Subscript'> {
  readonly value: Expression;
  /** As in CPython, `a[b, c]`, `a[b,]` and `a[*b]` have a tuple here. */
  readonly index: Expression;
}

export interface Slice extends NodeOf<'Slice'> {
  readonly lower: Expression | undefined;
  readonly upper: Expression | undefined;
  readonly step: Expression | undefined;
}

export interface Call extends NodeOf<'Call'> {
  readonly callee: Expression;
  readonly args: readonly Argument[];
}

export interface Argument extends NodeOf<'Argument'> {
  readonly star: '' | '*' | '**';
  readonly name: Identifier | undefined;
  readonly value: Expression;
}

export interface Unary extends NodeOf<'Unary'> {
  readonly operator: '+' | '-' | '~' | 'not';
  readonly operand: Expression;
}

export type BinaryOperator = '+' | '-' | '*' | '@' | '/' | '//' | '%' | '**' | '<<' | '>>' | '|' | '^' | '&';

export interface Binary extends NodeOf<'Binary'> {
  readonly operator: BinaryOperator;
  readonly left: Expression;
  readonly right: Expression;
}

/** `a and b and c` is one node with three operands. */
export interface Logical extends NodeOf<'Logical'> {
  readonly operator: 'and' | 'or';
  readonly operands: readonly Expression[];
}

export type CompareOperator = '==' | '!=' | '<' | '<=' | '>' | '>=' | 'is' | 'is not' | 'in' | 'not in';

/** `a < b <= c` is one node with three operands and two operators. */
export interface Compare extends NodeOf<'Compare'> {
  readonly operators: readonly CompareOperator[];
  readonly operands: readonly Expression[];
}

export interface Conditional extends NodeOf<'Conditional'> {
  readonly whenTrue: Expression;
  readonly test: Expression;
  readonly whenFalse: Expression;
}

export interface Lambda extends NodeOf<'Lambda'> {
  readonly parameters: readonly Parameter[];
  readonly body: Expression;
}

export interface Await extends NodeOf<'Await'> {
  readonly value: Expression;
}

export interface Yield extends NodeOf<'Yield'> {
  readonly value: Expression | undefined;
}

export interface YieldFrom extends NodeOf<'YieldFrom'> {
  readonly value: Expression;
}

/** `*value` in a display, a subscript, a target or an annotation. Calls use `Argument.star`. */
export interface Starred extends NodeOf<'Starred'> {
  readonly value: Expression;
}

export interface Walrus extends NodeOf<'Walrus'> {
  readonly target: Name;
  readonly value: Expression;
}

export interface ListDisplay extends NodeOf<'List'> {
  readonly elements: readonly Expression[];
}

export interface SetDisplay extends NodeOf<'Set'> {
  readonly elements: readonly Expression[];
}

export interface TupleDisplay extends NodeOf<'Tuple'> {
  readonly elements: readonly Expression[];
  readonly parenthesized: boolean;
}

export interface DictDisplay extends NodeOf<'Dict'> {
  readonly entries: readonly DictEntry[];
}

export interface DictEntry extends NodeOf<'DictEntry'> {
  /** Undefined for `**value`. */
  readonly key: Expression | undefined;
  readonly value: Expression;
}

export interface Comprehension extends NodeOf<'Comprehension'> {
  readonly form: 'list' | 'set' | 'dict' | 'generator';
  /** Only in a dict comprehension, and not in `{**element for …}`. */
  readonly key: Expression | undefined;
  readonly element: Expression;
  readonly clauses: readonly ForClause[];
}

export interface ForClause extends NodeOf<'ForClause'> {
  readonly isAsync: boolean;
  readonly target: Expression;
  readonly iterable: Expression;
  readonly conditions: readonly Expression[];
}

/** Stands where broken code lacks an expression. */
export interface Missing extends NodeOf<'Missing'> {}

// Statements

export type Statement =
  | ExpressionStatement
  | Assign
  | AnnotatedAssign
  | AugmentedAssign
  | TypeAlias
  | FunctionDef
  | ClassDef
  | Return
  | Raise
  | Assert
  | Delete
  | Pass
  | Break
  | Continue
  | Global
  | Nonlocal
  | Import
  | ImportFrom
  | If
  | While
  | For
  | Try
  | With
  | Match;

export interface ExpressionStatement extends NodeOf<'ExpressionStatement'> {
  readonly value: Expression;
}

export interface Assign extends NodeOf<'Assign'> {
  /** `a = b = value` has two. */
  readonly targets: readonly Expression[];
  readonly value: Expression;
  /** From `# type: T`. */
  readonly typeComment: Expression | undefined;
}

export interface AnnotatedAssign extends NodeOf<'AnnotatedAssign'> {
  readonly target: Expression;
  readonly annotation: Expression;
  readonly value: Expression | undefined;
}

export interface AugmentedAssign extends NodeOf<'AugmentedAssign'> {
  readonly target: Expression;
  readonly operator: BinaryOperator;
  readonly value: Expression;
}

export interface TypeAlias extends NodeOf<'TypeAlias'> {
  readonly name: Identifier;
  readonly typeParameters: readonly TypeParameter[];
  readonly value: Expression;
}

export interface TypeParameter extends NodeOf<'TypeParameter'> {
  readonly star: '' | '*' | '**';
  readonly name: Identifier;
  readonly bound: Expression | undefined;
  readonly defaultValue: Expression | undefined;
}

/** Its range runs from the first decorator to the end of the body. */
export interface FunctionDef extends NodeOf<'FunctionDef'> {
  readonly isAsync: boolean;
  readonly decorators: readonly Expression[];
  readonly name: Identifier;
  readonly typeParameters: readonly TypeParameter[];
  /** Like `returns`, it may be parsed on first use. */
  readonly parameters: readonly Parameter[];
  /** The return annotation, or its part of a `# type: (...) -> T` comment. */
  readonly returns: Expression | undefined;
  /** Never false when a default is more than a constant. */
  readonly mayComputeDefaults: boolean;
  readonly body: Body;
}

export type ParameterForm = 'positionalOnly' | 'standard' | 'variadic' | 'keywordOnly' | 'keywords';

/** `/` and a bare `*` are not nodes: they only set the forms of their neighbours. */
export interface Parameter extends NodeOf<'Parameter'> {
  readonly form: ParameterForm;
  readonly name: Identifier;
  /** The annotation, or what a type comment says of this parameter. */
  readonly annotation: Expression | undefined;
  readonly defaultValue: Expression | undefined;
}

/** Its range runs from the first decorator to the end of the body. */
export interface ClassDef extends NodeOf<'ClassDef'> {
  readonly decorators: readonly Expression[];
  readonly name: Identifier;
  readonly typeParameters: readonly TypeParameter[];
  readonly args: readonly Argument[];
  readonly body: Body;
}

/** The block of a function or a class, which the parser may have skipped. Its statements' parent is the definition. */
export interface Body extends Span {
  /** Parses on first use. */
  readonly statements: readonly Statement[];
  readonly isParsed: boolean;
  /** If it was skipped and then parsed, those of its nodes, short of the skipped parts of nested definitions. */
  readonly ids: Span;
  /** Of its text, kept here by `binding/pieces.ts` since it outlasts edits to other bodies. */
  digest: number | undefined;
  /** What is known of a function's body without parsing it. */
  readonly notes: BodyNotes;
}

export interface BodyNotes {
  /** Exact: the function itself, not one nested in it, has a `yield`. */
  readonly yields: boolean;
  /** Never false when the body has a `raise`. */
  readonly mayRaise: boolean;
  /** Never false when the body has a `global` statement, at any depth. */
  readonly mayDeclareGlobals: boolean;
  /** Every name in a `global` statement, at any depth. */
  readonly globals: readonly string[];
  /** At least every `x` for which `first.x` is assigned or annotated at any depth, `first` being the first parameter. */
  readonly storedAttributes: readonly string[];
}

export interface Return extends NodeOf<'Return'> {
  readonly value: Expression | undefined;
}

export interface Raise extends NodeOf<'Raise'> {
  readonly exception: Expression | undefined;
  readonly cause: Expression | undefined;
}

export interface Assert extends NodeOf<'Assert'> {
  readonly test: Expression;
  readonly message: Expression | undefined;
}

export interface Delete extends NodeOf<'Delete'> {
  readonly targets: readonly Expression[];
}

export interface Pass extends NodeOf<'Pass'> {}
export interface Break extends NodeOf<'Break'> {}
export interface Continue extends NodeOf<'Continue'> {}

export interface Global extends NodeOf<'Global'> {
  readonly names: readonly Identifier[];
}

export interface Nonlocal extends NodeOf<'Nonlocal'> {
  readonly names: readonly Identifier[];
}

export interface Import extends NodeOf<'Import'> {
  readonly isLazy: boolean;
  readonly aliases: readonly ImportAlias[];
}

export interface ImportFrom extends NodeOf<'ImportFrom'> {
  readonly isLazy: boolean;
  readonly module: ModulePath;
  readonly isWildcard: boolean;
  readonly aliases: readonly ImportAlias[];
}

/** `a.b as c`. After `from … import` there is exactly one part. */
export interface ImportAlias extends NodeOf<'ImportAlias'> {
  readonly parts: readonly Identifier[];
  readonly asName: Identifier | undefined;
}

export interface ModulePath extends NodeOf<'ModulePath'> {
  readonly leadingDots: number;
  readonly parts: readonly Identifier[];
}

export interface If extends NodeOf<'If'> {
  /** The `if` and each `elif`, flat, so that a long chain needs no recursion. */
  readonly branches: readonly IfBranch[];
  readonly otherwise: readonly Statement[];
}

export interface IfBranch extends NodeOf<'IfBranch'> {
  readonly test: Expression;
  readonly statements: readonly Statement[];
}

export interface While extends NodeOf<'While'> {
  readonly test: Expression;
  readonly statements: readonly Statement[];
  readonly otherwise: readonly Statement[];
}

export interface For extends NodeOf<'For'> {
  readonly isAsync: boolean;
  readonly target: Expression;
  readonly iterable: Expression;
  readonly typeComment: Expression | undefined;
  readonly statements: readonly Statement[];
  readonly otherwise: readonly Statement[];
}

export interface Try extends NodeOf<'Try'> {
  readonly statements: readonly Statement[];
  readonly handlers: readonly ExceptHandler[];
  readonly otherwise: readonly Statement[];
  readonly finalizer: readonly Statement[];
}

export interface ExceptHandler extends NodeOf<'ExceptHandler'> {
  /** `except*`. */
  readonly isGroup: boolean;
  readonly exception: Expression | undefined;
  readonly target: Name | undefined;
  readonly statements: readonly Statement[];
}

export interface With extends NodeOf<'With'> {
  readonly isAsync: boolean;
  readonly items: readonly WithItem[];
  readonly typeComment: Expression | undefined;
  readonly statements: readonly Statement[];
}

export interface WithItem extends NodeOf<'WithItem'> {
  readonly manager: Expression;
  readonly target: Expression | undefined;
}

export interface Match extends NodeOf<'Match'> {
  readonly subject: Expression;
  readonly cases: readonly MatchCase[];
}

export interface MatchCase extends NodeOf<'MatchCase'> {
  readonly pattern: Pattern;
  readonly guard: Expression | undefined;
  readonly statements: readonly Statement[];
}

// Patterns

export type Pattern =
  ValuePattern | CapturePattern | StarPattern | SequencePattern | MappingPattern | ClassPattern | OrPattern;

/** A literal, `None`, `True`, `False` or a dotted name. */
export interface ValuePattern extends NodeOf<'ValuePattern'> {
  readonly value: Expression;
}

/** `_` has neither field, `x` a target, and `pattern as x` both. */
export interface CapturePattern extends NodeOf<'CapturePattern'> {
  readonly pattern: Pattern | undefined;
  readonly target: Name | undefined;
}

export interface StarPattern extends NodeOf<'StarPattern'> {
  readonly target: Name | undefined;
}

export interface SequencePattern extends NodeOf<'SequencePattern'> {
  readonly patterns: readonly Pattern[];
}

export interface MappingPattern extends NodeOf<'MappingPattern'> {
  /** Parallel to `patterns`. */
  readonly keys: readonly Expression[];
  readonly patterns: readonly Pattern[];
  readonly rest: Name | undefined;
}

export interface ClassPattern extends NodeOf<'ClassPattern'> {
  readonly className: Expression;
  readonly positional: readonly Pattern[];
  /** Parallel to `keywordPatterns`. */
  readonly keywords: readonly Identifier[];
  readonly keywordPatterns: readonly Pattern[];
}

export interface OrPattern extends NodeOf<'OrPattern'> {
  readonly patterns: readonly Pattern[];
}

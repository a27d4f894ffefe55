/** Scopes, their symbols and the declarations of those. All of it follows from one file's text and the target. */
import type { Splice } from '../syntax/splice.js';
import type * as tree from '../syntax/tree.js';
import type { Flow, FlowPoint, Place } from './flow.js';

export type ScopeNode =
  tree.Module | tree.ClassDef | tree.FunctionDef | tree.Lambda | tree.Comprehension | tree.TypeAlias;

export interface Scope {
  /** A `typeParameters` scope lies between a definition with `[T]` and the scope around it, and shares its node. */
  readonly kind: 'module' | 'class' | 'function' | 'lambda' | 'comprehension' | 'typeParameters';
  /** Scopes, symbols, declarations and flow values are numbered together, densely, within a file. */
  readonly id: number;
  readonly node: ScopeNode;
  readonly parent: Scope | undefined;
  /** In order of first declaration. Names declared `global` or `nonlocal` are filed in the scope that owns them. */
  readonly symbols: ReadonlyMap<string, NameSymbol>;
  /** The names that are declared only where a jump or a static test rules the code out. */
  readonly sideSymbols: ReadonlyMap<string, NameSymbol> | undefined;
  /** The scope's own statements and expressions of these kinds, unless a static test rules them out. */
  readonly returns: readonly tree.Return[];
  readonly yields: readonly (tree.Yield | tree.YieldFrom)[];
  readonly wildcardImports: readonly tree.ImportFrom[];
  readonly raises: readonly tree.Raise[];
  /** The scope that owns each name declared `global` or `nonlocal` here. */
  readonly outerNames: ReadonlyMap<string, Scope>;
  /** What CPython's compiler would refuse in the scope's own code. */
  readonly errors: readonly ScopeError[];
  /** Comprehensions and type parameters share the flow of the scope around them. In a stub it has no places. */
  readonly flow: Flow;
  /** The places of plain names; `findPlace` reads it. */
  readonly places: Map<string, Place>;
}

export interface ScopeError {
  readonly kind:
    | 'nonlocalAtModuleLevel'
    | 'nonlocalWithoutBinding'
    | 'nonlocalTypeParameter'
    | 'globalAndNonlocal'
    /** The next three concern a `global` or `nonlocal` statement, which is the node's parent. */
    | 'parameterDeclaredOuter'
    | 'assignedBeforeDeclaration'
    | 'usedBeforeDeclaration'
    | 'outerNameAnnotated'
    | 'wildcardImportInsideDefinition'
    | 'walrusRebindsIterationVariable'
    | 'walrusInClassComprehension';
  readonly node: tree.Identifier | tree.Name | tree.ImportFrom;
}

export interface NameSymbol {
  readonly id: number;
  /** As written: private names are not mangled. */
  readonly name: string;
  readonly scope: Scope;
  /** In source order, without those that a static test (version, platform, `TYPE_CHECKING`) rules out. */
  readonly declarations: readonly Declaration[];
}

export type Declaration =
  | VariableDeclaration
  | ParameterDeclaration
  | FunctionDeclaration
  | ClassDeclaration
  | TypeAliasDeclaration
  | TypeParameterDeclaration
  | ImportDeclaration;

interface DeclarationOf<Kind extends string, Node extends tree.Node> {
  readonly kind: Kind;
  readonly id: number;
  readonly name: string;
  readonly node: Node;
  /** The scope whose code holds the node. For `self.x`, `global` and `:=` that is not the symbol's own. */
  readonly scope: Scope;
}

/** Any target of an assignment, loop, `with`, `except`, `:=` or pattern. The node's parents say where its value comes from. */
export interface VariableDeclaration extends DeclarationOf<'variable', tree.Name | tree.Attribute> {
  /** From `x: T`, or this target's part of a type comment. */
  readonly annotation: tree.Expression | undefined;
}

export type ParameterDeclaration = DeclarationOf<'parameter', tree.Parameter>;
export type FunctionDeclaration = DeclarationOf<'function', tree.FunctionDef>;
export type ClassDeclaration = DeclarationOf<'class', tree.ClassDef>;
export type TypeAliasDeclaration = DeclarationOf<'typeAlias', tree.TypeAlias>;
export type TypeParameterDeclaration = DeclarationOf<'typeParameter', tree.TypeParameter>;
/** The alias's parent tells `import a.b` from `from a import b`. */
export type ImportDeclaration = DeclarationOf<'import', tree.ImportAlias>;

/** One step in building `__all__`, in source order. */
export type DunderAllStep =
  | { readonly kind: 'set' | 'add' | 'remove'; readonly names: readonly tree.StringLiteral[] }
  /** `__all__ += other.__all__` has the expression `other`; `from other import __all__` has the alias. */
  | { readonly kind: 'addModule'; readonly source: tree.Expression | tree.ImportAlias }
  /** A form that cannot be followed, so the list may hold more than is known. */
  | { readonly kind: 'dynamic' };

/** One file's scopes, each bound when it is first asked for. */
export interface BoundFile {
  readonly moduleScope: Scope;
  /** Undefined when the module has no `__all__`. */
  readonly dunderAll: readonly DunderAllStep[] | undefined;
  readonly hasFutureAnnotations: boolean;

  /** The scope inside a definition, lambda or comprehension. Parses and binds a skipped body. */
  scopeInside(node: Exclude<ScopeNode, tree.TypeAlias>): Scope;
  /**
   * The scope in which a node is evaluated: defaults, decorators and a first iterable lie outside their node's own.
   * Asking about a signature or a base class never parses the body.
   */
  scopeAround(node: tree.Node): Scope;
  /** The symbol that `name` means in `scope` by Python's rules, short of wildcard imports and builtins. */
  lookUp(scope: Scope, name: string): NameSymbol | undefined;
  /** Like `lookUp`, but code that is ruled out also sees the names that such code declares. */
  lookUpFrom(node: tree.Node, name: string): NameSymbol | undefined;
  /** The declaration whose `node` this is. Code that a static test rules out has them too, though no symbol lists them. */
  declarationAt(node: tree.Node): Declaration | undefined;
  /**
   * The attribute that methods of a class store through their first parameter. Its scope is the class's.
   * Only methods whose notes mention the name are parsed.
   */
  storedAttribute(classNode: tree.ClassDef, name: string): NameSymbol | undefined;
  /** At least every name for which `storedAttribute` has an answer. */
  storedAttributeNames(classNode: tree.ClassDef): readonly string[];
  /** Takes in a function's new body, which is bound when it is next asked for. */
  forgetBody(splice: Splice): void;
  /** Lets go of a function's tree and scopes until they are next asked for, unless more rests on them. */
  dropBody(node: tree.FunctionDef): boolean;
  /** The methods that may store one of those. */
  storingMethods(classNode: tree.ClassDef): readonly tree.FunctionDef[];
  /** The point, in the flow of `scopeAround(node)`, at which a name is read or a statement begins. */
  pointAt(node: tree.Node): FlowPoint;
  /** False for a name in a stub, an annotation or the value of a `type` statement, which may be read at any later time. */
  isReadInPlace(node: tree.Name): boolean;
  /** Whether a jump or a static test rules out the node, or a definition that holds it. */
  isRuledOut(node: tree.Node): boolean;
}

/** Python mangles such a name, so each class has its own. */
export function isMangled(name: string): boolean {
  return name.startsWith('__') && !name.endsWith('__');
}

/** False for a bare `x: T`. */
export function givesValue({ node: { parent } }: Declaration): boolean {
  return parent?.kind !== 'AnnotatedAssign' || parent.value !== undefined;
}

/** Whether a scope is the module's, or that of a class which lies in no function. */
export function isSectionScope({ kind, parent }: Pick<Scope, 'kind' | 'parent'>): boolean {
  if (kind !== 'class') return kind === 'module';
  return isSectionScope(parent!.kind === 'typeParameters' ? parent!.parent! : parent!);
}

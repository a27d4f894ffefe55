/** What a name means in a type expression. Telling this evaluates no type, so it takes no part in cycles of types. */

import type { Declaration, VariableDeclaration } from '../../binding/scope.js';
import type { Engine } from '../../program/engine.js';
import type { Frame } from '../../program/frame.js';
import { handleOf, standardNameIn } from '../../program/handles.js';
import type { Module } from '../../program/module.js';
import { ask, type Query } from '../../program/query.js';
import { DECLARATIONS } from '../../program/subjects.js';
import { enclosingFunction, isInExceptHandler } from '../../syntax/enclosing.js';
import { quotedAnnotationOf } from '../../syntax/quoted-annotation.js';
import type { Call, Expression } from '../../syntax/tree.js';
import type { Handle } from '../../types/handle.js';
import type { TypeVariable } from '../../types/type.js';
import { cycleWithFallback } from '../cycles.js';
import { type Resolution, resolveEarlier, resolveReference, standardNameOf } from '../names/resolve.js';
import { standardClass } from '../standard.js';

export type Meaning =
  | { readonly kind: 'form'; readonly name: FormName }
  | { readonly kind: 'class' | 'alias'; readonly handle: Handle }
  | { readonly kind: 'typeVariable'; readonly handle: Handle; readonly form: TypeVariable['form'] }
  /** The result of a call, which is a type if the callee is `NewType` or the like. */
  | { readonly kind: 'call'; readonly module: Module; readonly call: Call }
  | { readonly kind: 'value' | 'unresolved' };

const FORMS = [
  ...['Any', 'Union', 'Optional', 'Callable', 'Literal', 'Annotated', 'Never', 'NoReturn', 'Self', 'LiteralString'],
  ...['TypeGuard', 'TypeIs', 'TypeForm', 'Unpack', 'Concatenate', 'Generic', 'Protocol', 'TypedDict'],
  ...['Final', 'ClassVar', 'Required', 'NotRequired', 'ReadOnly', 'TypeAlias'],
] as const;
export type FormName = (typeof FORMS)[number] | 'InitVar';

const CLASS_ALIASES: ReadonlyMap<string, string> = new Map([
  ['typing.List', 'builtins.list'],
  ['typing.Dict', 'builtins.dict'],
  ['typing.Set', 'builtins.set'],
  ['typing.FrozenSet', 'builtins.frozenset'],
  ['typing.Tuple', 'builtins.tuple'],
  ['typing.Type', 'builtins.type'],
  ['typing.DefaultDict', 'collections.defaultdict'],
  ['typing.Deque', 'collections.deque'],
  ['typing.Counter', 'collections.Counter'],
  ['typing.ChainMap', 'collections.ChainMap'],
  ['typing.OrderedDict', 'collections.OrderedDict'],
]);

const VARIABLE_FACTORIES: ReadonlyMap<string | undefined, TypeVariable['form']> = new Map([
  ['typing.TypeVar', 'typeVar'],
  ['typing.ParamSpec', 'paramSpec'],
  ['typing.TypeVarTuple', 'typeVarTuple'],
]);

const VALUE: Meaning = { kind: 'value' };
const UNRESOLVED: Meaning = { kind: 'unresolved' };

export function meaningOf(engine: Engine, module: Module, node: Expression): Meaning {
  if (node.kind !== 'Name' && node.kind !== 'Attribute') return VALUE;
  const resolution = resolveReference(engine, module, node);
  const meaning = meaningOfResolution(engine, resolution);
  if (meaning.kind !== 'typeVariable' || resolution.kind !== 'declaration' || resolution.module !== module)
    return meaning;
  const latest = resolution.symbol.declarations.findLast((each) => each.node.start < node.start);
  const isSuperseded = latest && latest !== resolution.declaration && declaresTypeVariable(engine, module, latest);
  return isSuperseded ? meaningOfDeclaration(engine, module, latest) : meaning;
}

function meaningOfResolution(engine: Engine, resolution: Resolution): Meaning {
  if (resolution.kind !== 'declaration') return resolution.kind === 'module' ? VALUE : UNRESOLVED;
  return meaningOfDeclaration(engine, resolution.module, resolution.declaration);
}

export function meaningOfDeclaration(engine: Engine, module: Module, declaration: Declaration): Meaning {
  return ask(engine, MEANING, module.frame, declaration);
}

/** The special form that an expression names, with or without arguments. */
export function formOf(engine: Engine, module: Module, node: Expression): FormName | undefined {
  const meaning = meaningOf(engine, module, node.kind === 'Subscript' ? node.value : node);
  return meaning.kind === 'form' ? meaning.name : undefined;
}

/** The meaning that the language gives to a declaration of `typing`, whatever its stub says. */
export function specialMeaningOf(engine: Engine, module: Module, declaration: Declaration): Meaning | undefined {
  const name = declaration.scope.kind === 'module' ? standardNameIn(module, declaration.name) : undefined;
  if (name === 'dataclasses.InitVar') return { kind: 'form', name: 'InitVar' };
  if (!name?.startsWith('typing.') || declaration.kind === 'import') return undefined;
  const cls = CLASS_ALIASES.get(name);
  if (cls) return { kind: 'class', handle: standardClass(engine, cls) };
  const form = FORMS.find((candidate) => candidate === declaration.name);
  return form && { kind: 'form', name: form };
}

/** The value in `name = value` or `name: T = value`. */
export function assignedExpressionOf({ node }: Declaration): Expression | undefined {
  const statement = node.parent;
  if (statement?.kind === 'AnnotatedAssign') return statement.value;
  return statement?.kind === 'Assign' && node.kind === 'Name' ? statement.value : undefined;
}

export function isExplicitAlias(engine: Engine, module: Module, annotation: Expression | undefined): boolean {
  const node = annotation?.kind === 'String' ? quotedAnnotationOf(module.file, annotation) : annotation;
  return node !== undefined && node.kind !== 'Subscript' && formOf(engine, module, node) === 'TypeAlias';
}

const MEANING: Query<Declaration, Meaning> = {
  name: 'meaning',
  about: DECLARATIONS,
  cycle: cycleWithFallback((): Meaning => UNRESOLVED),
  compute(engine: Engine, { module }: Frame, declaration: Declaration): Meaning {
    const special = specialMeaningOf(engine, module, declaration);
    if (special) return special;
    switch (declaration.kind) {
      case 'class':
        return { kind: 'class', handle: handleOf(module, declaration) };
      case 'typeAlias':
        return { kind: 'alias', handle: handleOf(module, declaration) };
      case 'typeParameter': {
        const form = ({ '': 'typeVar', '*': 'typeVarTuple', '**': 'paramSpec' } as const)[declaration.node.star];
        return { kind: 'typeVariable', handle: handleOf(module, declaration), form };
      }
      case 'variable':
        return meaningOfVariable(engine, module, declaration);
      default:
        return VALUE;
    }
  },
};

function meaningOfVariable(engine: Engine, module: Module, declaration: VariableDeclaration): Meaning {
  const value = assignedExpressionOf(declaration);
  const { annotation } = declaration;
  if (!value || declaration.node.kind !== 'Name') return VALUE;
  if (isExplicitAlias(engine, module, annotation)) {
    const target = meaningOf(engine, module, value);
    return target.kind === 'form' && target.name !== 'Any'
      ? target
      : { kind: 'alias', handle: handleOf(module, declaration) };
  }
  const isInferred = !annotation || (annotation.kind !== 'Subscript' && formOf(engine, module, annotation) === 'Final');
  if (!isInferred || isReassigned(engine, module, declaration)) return VALUE;

  if (value.kind === 'Call') {
    const callee = standardNameOf(engine, module, value.callee);
    const form = VARIABLE_FACTORIES.get(callee);
    if (form) return { kind: 'typeVariable', handle: handleOf(module, declaration), form };
    if (callee === 'typing.TypeAliasType') return { kind: 'alias', handle: handleOf(module, declaration) };
    return { kind: 'call', module, call: value };
  }
  if (value.kind === 'Name' && value.name === declaration.name && declaration.scope.kind === 'module') {
    return meaningOfResolution(engine, resolveEarlier(engine, module, declaration));
  }
  // `Text = str` is only another name.
  if (value.kind === 'Name' || value.kind === 'Attribute') return meaningOf(engine, module, value);
  return looksLikeType(engine, module, value) ? { kind: 'alias', handle: handleOf(module, declaration) } : VALUE;
}

function isReassigned(engine: Engine, module: Module, declaration: VariableDeclaration): boolean {
  const all = module.bound.lookUp(declaration.scope, declaration.name)?.declarations ?? [];
  return all.some(
    (other) =>
      other !== declaration &&
      other.kind === 'variable' &&
      !isInExceptHandler(other.node) &&
      !declaresTypeVariable(engine, module, other),
  );
}

/** A long module often repeats `T = TypeVar("T")`, and it stays a type variable. */
function declaresTypeVariable(engine: Engine, module: Module, declaration: Declaration): boolean {
  const value = assignedExpressionOf(declaration);
  return value?.kind === 'Call' && VARIABLE_FACTORIES.has(standardNameOf(engine, module, value.callee));
}

function looksLikeType(engine: Engine, module: Module, node: Expression): boolean {
  let rest = node;
  for (; rest.kind === 'Binary'; rest = rest.left) {
    if (rest.operator !== '|' || (rest.right.kind !== 'String' && !looksLikeType(engine, module, rest.right)))
      return false;
  }
  if (rest.kind === 'Constant') return rest.value === 'None';
  if (rest.kind === 'String') return rest !== node;
  const { kind } = meaningOf(engine, module, rest.kind === 'Subscript' ? rest.value : rest);
  if (rest.kind !== 'Subscript') return kind !== 'value';
  // `first = items[0]`, with nothing known of `items`, is far likelier a value.
  return kind === 'unresolved'
    ? rest.index.kind !== 'Number' && !enclosingFunction(node)
    : kind !== 'value' && kind !== 'call';
}

/** Type aliases in all their forms. Within an alias, a recursive one stays a reference, which `unfold` opens. */

import type { Engine } from '../../program/engine.js';
import type { Frame } from '../../program/frame.js';
import { declarationOf, moduleOf } from '../../program/handles.js';
import { ask, type Query } from '../../program/query.js';
import { HANDLES } from '../../program/subjects.js';
import { keywordArgument } from '../../syntax/idioms.js';
import type { Call, Expression } from '../../syntax/tree.js';
import { aliasReference, withAlias } from '../../types/construct.js';
import type { Handle } from '../../types/handle.js';
import { substitute, substitutionOf } from '../../types/substitute.js';
import { type AliasType, Contains, type Type } from '../../types/type.js';
import { mapUnion, membersOf } from '../../types/union.js';
import { createContext, type Evaluation, report } from '../context.js';
import { cycleOfTyped, cycleWithFallback } from '../cycles.js';
import { assignedExpressionOf, meaningOfDeclaration } from './meaning.js';
import { meaningsIn } from './mentions.js';
import { evaluateType, siteFor } from './type-expression.js';
import { typeParametersOf } from './type-variables.js';

export interface AliasDefinition {
  readonly value: Expression;
  /** `TypeAliasType(...)`. */
  readonly call: Call | undefined;
  /** It is an object of `TypeAliasType` at run time, rather than the type itself. */
  readonly isObject: boolean;
}

export function aliasDefinitionOf(engine: Engine, alias: Handle): AliasDefinition | undefined {
  const declaration = declarationOf(engine, alias);
  if (declaration?.kind === 'typeAlias') return { value: declaration.node.value, call: undefined, isObject: true };
  if (declaration?.kind !== 'variable') return undefined;
  const assigned = assignedExpressionOf(declaration);
  if (!assigned || meaningOfDeclaration(engine, moduleOf(alias), declaration).kind !== 'alias') return undefined;
  if (assigned.kind !== 'Call' || declaration.annotation) return { value: assigned, call: undefined, isObject: false };
  const value = keywordArgument(assigned.args, 'value') ?? assigned.args.filter(({ name }) => !name)[1]?.value;
  return value && { value, call: assigned, isObject: true };
}

/** The aliased type, in terms of the alias's own parameters. */
export function aliasEvaluationOf(engine: Engine, alias: Handle): Evaluation {
  return ask(engine, ALIAS, moduleOf(alias).frame, alias);
}

/** The type that a use of an alias stands for. */
export function applyAlias(engine: Engine, alias: Handle, args: readonly Type[]): Type {
  return unfold(engine, expand(engine, aliasReference(engine, alias, args)));
}

/** Opens the recursive aliases at the top of a type, so that neither it nor a member of it is one. */
export function unfold(engine: Engine, type: Type): Type {
  return type.flags & Contains.Alias ? unfoldWithin(engine, type, []) : type;
}

export function isRecursiveAlias(engine: Engine, alias: Handle): boolean {
  return ask(engine, IS_RECURSIVE, moduleOf(alias).frame, alias);
}

function unfoldWithin(engine: Engine, type: Type, open: readonly Handle[]): Type {
  const unfolded = mapUnion(engine, type, (member) => {
    if (member.kind !== 'alias') return member;
    // `type Loop = Loop` means nothing.
    if (open.includes(member.of)) return engine.types.unknown;
    return unfoldWithin(engine, expand(engine, member), [...open, member.of]);
  });
  return unfolded !== type && type.alias && unfolded.kind === 'union'
    ? withAlias(engine, unfolded, type.alias)
    : unfolded;
}

function expand(engine: Engine, reference: AliasType): Type {
  const generic = aliasEvaluationOf(engine, reference.of).type;
  const type = substitute(engine, generic, substitutionOf(typeParametersOf(engine, reference.of), reference.args));
  const isWorthNaming =
    type.kind === 'union' || type.kind === 'function' || (type.kind === 'instance' && type.args.length > 0);
  return isWorthNaming ? withAlias(engine, type, reference) : type;
}

const ALIAS: Query<Handle, Evaluation> = {
  name: 'alias',
  about: HANDLES,
  cycle: cycleOfTyped<Evaluation>((type) => ({ type, notes: [] })),
  compute(engine: Engine, frame: Frame, alias: Handle): Evaluation {
    const definition = aliasDefinitionOf(engine, alias);
    if (!definition) return { type: engine.types.unknown, notes: [] };
    const cx = createContext(engine, frame);
    const isDeferred = definition.isObject && !definition.call;
    const type = evaluateType(siteFor(cx, { binder: alias, isInAlias: true, isDeferred }), definition.value);
    if (!membersOf(type).some((member) => member.kind === 'alias' && member.of === alias))
      return { type, notes: cx.notes };
    report(cx, 'reportGeneralTypeIssues', definition.value, `The alias "${alias.name}" is defined as itself`);
    return { type: engine.types.unknown, notes: cx.notes };
  },
};

/** Whether an alias leads back to itself with no class in between, as `type A = B` and `type B = A` do. */
export function isCircularAlias(engine: Engine, alias: Handle): boolean {
  const reached = new Set<Handle>();
  const visit = (from: Handle): void => {
    for (const member of membersOf(aliasEvaluationOf(engine, from).type))
      if (member.kind === 'alias') reached.add(member.of);
  };
  visit(alias);
  for (const other of reached) visit(other);
  return reached.has(alias);
}

const IS_RECURSIVE: Query<Handle, boolean> = {
  name: 'isRecursiveAlias',
  about: HANDLES,
  cycle: cycleWithFallback(() => true),
  compute(engine: Engine, _frame: Frame, alias: Handle): boolean {
    const mentionedBy = (from: Handle): readonly Handle[] => ask(engine, MENTIONED_ALIASES, moduleOf(from).frame, from);
    const reached = new Set(mentionedBy(alias));
    for (const other of reached) for (const next of mentionedBy(other)) reached.add(next);
    return reached.has(alias);
  },
};

const MENTIONED_ALIASES: Query<Handle, readonly Handle[]> = {
  name: 'mentionedAliases',
  about: HANDLES,
  cycle: cycleWithFallback((): readonly Handle[] => []),
  compute(engine: Engine, { module }: Frame, alias: Handle): readonly Handle[] {
    const definition = aliasDefinitionOf(engine, alias);
    const meanings = definition ? meaningsIn(engine, module, [definition.value]) : [];
    return meanings.flatMap((meaning) => (meaning.kind === 'alias' ? [meaning.handle] : []));
  },
};

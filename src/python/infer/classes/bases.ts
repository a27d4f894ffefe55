/** Evaluates what stands in a class's list of bases. */

import type { Engine } from '../../program/engine.js';
import type { Frame } from '../../program/frame.js';
import { handleOfNode } from '../../program/handles.js';
import type { Module } from '../../program/module.js';
import { ask, type Query } from '../../program/query.js';
import { NODES } from '../../program/subjects.js';
import type { ClassDef, Expression, Subscript } from '../../syntax/tree.js';
import { asInstance, isLiteral, isNone, isObject } from '../../types/predicates.js';
import type { Type } from '../../types/type.js';
import { membersOf } from '../../types/union.js';
import { aliasDefinitionOf } from '../annotations/aliases.js';
import { formOf, meaningOf } from '../annotations/meaning.js';
import { indexesOf } from '../annotations/mentions.js';
import { isPseudoClass, typeSpelledBy } from '../annotations/spelling.js';
import { evaluateUnpacked, variableOfForm } from '../annotations/type-arguments.js';
import { evaluateType, type Site, siteFor, throughQuotes } from '../annotations/type-expression.js';
import { type Context, createContext, type Evaluation, noteType, report } from '../context.js';
import { cycleOfTyped } from '../cycles.js';
import { infer } from '../expressions/expression.js';
import { printType } from '../print.js';
import { standardInstance } from '../standard.js';
import { readMember } from './access.js';
import { headerOf } from './header.js';

/** The type of the base's instances. It is `Never` for `Generic[T]` and `Protocol`, which add no class. */
export function baseEvaluationOf(engine: Engine, module: Module, node: Expression): Evaluation {
  return ask(engine, BASE, module.frame, node);
}

const BASE: Query<Expression, Evaluation> = {
  name: 'base',
  about: NODES,
  cycle: cycleOfTyped<Evaluation>((type) => ({ type, notes: [] })),
  compute(engine: Engine, frame: Frame, node: Expression): Evaluation {
    const cx = createContext(engine, frame);
    return { type: evaluateBase(cx, node, node.parent!.parent as ClassDef), notes: cx.notes };
  },
};

function evaluateBase(cx: Context, node: Expression, classNode: ClassDef): Type {
  const { engine, frame } = cx;
  const site = siteFor(cx, { binder: handleOfNode(frame.module, classNode) });
  const form = formOf(engine, frame.module, node);
  if (form === 'Generic' || form === 'Protocol') {
    if (node.kind === 'Subscript') checkListedVariables(site, node, form);
    else if (form === 'Generic') report(cx, 'reportInvalidTypeForm', node, '"Generic" needs a list of type variables');
    return engine.types.never;
  }
  if (form === 'TypedDict') return standardInstance(engine, '_typeshed._type_checker_internals.TypedDictFallback');

  const meaning = meaningOf(engine, frame.module, node.kind === 'Subscript' ? node.value : node);
  if (meaning.kind === 'class' && meaning.handle.standardName === 'builtins.type') {
    return noteType(cx, node, standardInstance(engine, 'builtins.type'), 'denoted');
  }
  if (meaning.kind === 'alias' && aliasDefinitionOf(engine, meaning.handle)?.isObject) {
    report(
      cx,
      'reportGeneralTypeIssues',
      node,
      `"${meaning.handle.name}" is a TypeAliasType at run time, so it cannot be a base`,
    );
  }
  if (meaning.kind === 'typeVariable') report(cx, 'reportGeneralTypeIssues', node, 'A type variable cannot be a base');
  if (meaning.kind === 'class' || meaning.kind === 'alias' || meaning.kind === 'form')
    return checkedAsBase(cx, node, evaluateType(site, node));

  const value = infer(cx, node);
  const spelled = typeSpelledBy(engine, value);
  if (spelled?.kind === 'union' && value.kind !== 'union') return checkedAsBase(cx, node, spelled);
  if (
    !spelled &&
    membersOf(value).every(
      (member) =>
        member.kind === 'function' ||
        member.kind === 'module' ||
        member.detail !== undefined ||
        isPlainObject(engine, member),
    )
  ) {
    report(cx, 'reportGeneralTypeIssues', node, 'A base must be a class');
  }
  return spelled?.kind === 'instance' || spelled?.kind === 'any' ? spelled : engine.types.unknown;
}

/** An object that is no class, and has no `__mro_entries__` to name one. */
function isPlainObject(engine: Engine, type: Type): boolean {
  if (type.kind !== 'instance' || isNone(type) || isObject(type) || type.of.module.name?.startsWith('typing'))
    return false;
  const { mro, hasUnknownBase, isProtocol } = headerOf(engine, type.of);
  if (hasUnknownBase || isProtocol || mro.some(({ of }) => of.standardName === 'builtins.type')) return false;
  return !readMember(engine, type, '__mro_entries__');
}

function checkedAsBase(cx: Context, node: Expression, base: Type): Type {
  if (
    base.kind !== 'union' &&
    base.kind !== 'never' &&
    !isLiteral(base) &&
    !isPseudoClass(asInstance(base)?.of.standardName)
  )
    return base;
  report(
    cx,
    'reportGeneralTypeIssues',
    node,
    () => `"${printType(cx.engine, base)}" is not a class, so it cannot be a base`,
  );
  return cx.engine.types.unknown;
}

function checkListedVariables(outer: Site, node: Subscript, form: string): void {
  const seen = new Set<Type>();
  for (const quoted of indexesOf(node)) {
    const variable = throughQuotes(outer, quoted, (site, argument) => {
      return (
        evaluateUnpacked(site, argument)?.[0] ??
        variableOfForm(site, argument, 'paramSpec') ??
        evaluateType(site, argument)
      );
    });
    if (variable.kind === 'unknown') continue;
    if (variable.kind !== 'typeVar')
      report(outer.cx, 'reportInvalidTypeForm', quoted, `"${form}" lists type variables only`);
    else if (seen.has(variable))
      report(outer.cx, 'reportInvalidTypeForm', quoted, `"${variable.of.name}" is listed twice`);
    seen.add(variable);
  }
}

/** What the decorators of a function or a class mark it as, whatever names they were imported under. */

import { deprecationBy, traitsGivenBy } from '../infer/declarations/traits.js';
import { standardNameOf } from '../infer/names/resolve.js';
import type { Engine } from '../program/engine.js';
import type { Module } from '../program/module.js';
import type { Referent } from '../program/referent.js';
import type { Expression } from '../syntax/tree.js';
import { Trait } from '../types/signature.js';

const TRAITS = {
  staticmethod: Trait.Static,
  classmethod: Trait.ClassMethod,
  abstract: Trait.Abstract,
  overload: Trait.Overload,
  final: Trait.Final,
} as const;

export type Mark = keyof typeof TRAITS | 'property' | 'deprecated' | 'typeCheckOnly';

/** Only what is written counts: `__new__` is static, but has no mark. */
export function isMarked(engine: Engine, referent: Referent, mark: Mark): boolean {
  const node = referent.kind === 'declaration' ? referent.declaration.node : undefined;
  if (node?.kind !== 'FunctionDef' && node?.kind !== 'ClassDef') return false;
  return node.decorators.some((decorator) => givesMark(engine, referent.module, decorator, mark));
}

function givesMark(engine: Engine, module: Module, decorator: Expression, mark: Mark): boolean {
  if (mark === 'deprecated') return deprecationBy(engine, module, decorator) !== undefined;
  const standardName = standardNameOf(engine, module, decorator);
  if (mark === 'typeCheckOnly') return standardName === 'typing.type_check_only';
  // Libraries have many properties of their own making, which only their names tell.
  if (mark === 'property') return /property$|^(setter|getter|deleter)$/.test(standardName ?? lastNameOf(decorator));
  return (traitsGivenBy(standardName) & TRAITS[mark]) !== 0;
}

function lastNameOf(node: Expression): string {
  if (node.kind === 'Call') return lastNameOf(node.callee);
  if (node.kind === 'Attribute') return node.member.name;
  return node.kind === 'Name' ? node.name : '';
}

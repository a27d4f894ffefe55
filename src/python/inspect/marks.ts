/** What the decorators of a function or a class mark it as, whatever names they were imported under. */

import { deprecationBy, traitsGivenBy } from '../infer/declarations/traits.js';
import { resolveReference, standardNameOf } from '../infer/names/resolve.js';
import type { Engine } from '../program/engine.js';
import type { Module } from '../program/module.js';
import type { Referent } from '../program/referent.js';
import { lastNameOf } from '../syntax/idioms.js';
import type { ClassDef, Expression, FunctionDef } from '../syntax/tree.js';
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

/** A decorator that may read the names or the annotations of what it is given, as a framework's does. */
export function strangeDecoratorOf(
  engine: Engine,
  module: Module,
  node: FunctionDef | ClassDef,
): Expression | undefined {
  return node.decorators.find((decorator) => {
    if (/^(?:setter|getter|deleter)$/.test(lastNameOf(decorator))) return false;
    const origin = resolveReference(engine, module, decorator.kind === 'Call' ? decorator.callee : decorator);
    if (origin.kind !== 'declaration') return true;
    const { module: home, declaration } = origin;
    if (home.isLibrary) return home.location.origin !== 'stdlib';
    const source = home.text.slice(declaration.node.start, declaration.node.end);
    return (
      declaration.kind === 'variable' || /__(?:name|qualname|annotations|dict)__|signature|get_type_hints/.test(source)
    );
  });
}

/** Any other may keep a record of what it is given. */
export function isStandardDecorator(engine: Engine, module: Module, decorator: Expression): boolean {
  const origin = resolveReference(engine, module, decorator.kind === 'Call' ? decorator.callee : decorator);
  return origin.kind === 'declaration' && origin.module.location.origin === 'stdlib';
}

/** A method's parameter is given what the methods that it overrides are, and the others that override those. */

import { defaultInstanceOf } from '../../infer/classes/generics.js';
import { isSubclass } from '../../infer/classes/header.js';
import { ownMemberOf } from '../../infer/classes/members.js';
import { handleOfNode } from '../../program/handles.js';
import { Limit } from '../../program/limits.js';
import type { Module } from '../../program/module.js';
import { classOfMethod } from '../../syntax/enclosing.js';
import type { Parameter } from '../../syntax/tree.js';
import type { Handle } from '../../types/handle.js';
import { type Clue, clueFrom, guess, tells } from '../evidence.js';
import { ownersOf } from '../families.js';
import { lineageOf } from '../merge.js';
import { observeParameter } from '../parameters.js';
import { methodOf } from '../returns.js';
import type { View } from '../rounds.js';

export function guessFromOverrides(view: View, module: Module, node: Parameter): Clue[] {
  const { engine } = view;
  const method = node.parent!;
  const holder = method.kind === 'FunctionDef' ? classOfMethod(method) : undefined;
  if (!holder || method.kind !== 'FunctionDef') return [];
  const cls = handleOfNode(module, holder);
  const { name } = method.name;
  if (/^__(eq|ne|lt|le|gt|ge|cmp)__$/.test(name))
    return [guess('override', { module, node: method.name }, defaultInstanceOf(engine, cls))];

  const isConstructor = name === '__init__' || name === '__new__';
  const bases = lineageOf(engine, cls).filter((each) => each !== cls && ownMemberOf(engine, each, name));
  const cluesIn = (classes: readonly Handle[]): Clue[] =>
    classes.slice(0, Limit.callers).flatMap((other) => {
      const site = methodOf(engine, other, name);
      const named = site?.node.parameters.find((each) => each.name.name === node.name.name);
      const parameter = named ?? (isConstructor ? undefined : site?.node.parameters[method.parameters.indexOf(node)]);
      if (!site || !parameter || parameter.form === 'variadic' || parameter.form === 'keywords') return [];
      const at = { module: site.module, node: parameter.name };
      return { ...clueFrom(view, 'override', at, () => observeParameter(view, site.module, parameter)), isGuess: true };
    });
  const inherited = cluesIn(bases);
  if (tells(inherited) || isConstructor) return inherited;
  const eldest = bases.findLast((each) => !each.module.isLibrary) ?? cls;
  return cluesIn(ownersOf(engine, module, name).filter((other) => other !== cls && isSubclass(engine, other, eldest)));
}

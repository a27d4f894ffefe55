/** Which parameters are pytest's to pass. */

import { isSubclass } from '../../infer/classes/header.js';
import { hasReceiver, traitsOf } from '../../infer/declarations/traits.js';
import { standardClass } from '../../infer/standard.js';
import type { Engine } from '../../program/engine.js';
import { handleOfNode } from '../../program/handles.js';
import type { Module } from '../../program/module.js';
import { classOfMethod, enclosingFunction } from '../../syntax/enclosing.js';
import { argumentAt, keywordArgument, lastNameOf } from '../../syntax/idioms.js';
import type * as tree from '../../syntax/tree.js';
import type { Call, FunctionDef } from '../../syntax/tree.js';
import { moduleNamed } from '../library.js';
import { fixtureDecoratorOf } from './fixtures.js';

/** By its syntax alone. */
export function mayBeInjected(module: Module, { parent, form, defaultValue }: tree.Parameter): boolean {
  const isNamed = form === 'standard' || form === 'keywordOnly';
  return parent?.kind === 'FunctionDef' && isNamed && !defaultValue && mayBeCalledByPytest(module, parent);
}

export function mayBeCalledByPytest(module: Module, fn: FunctionDef): boolean {
  if (fn.decorators.some((each) => lastNameOf(each).endsWith('fixture'))) return true;
  return fn.name.name.startsWith('test') && module.name.includes('test') && !enclosingFunction(fn);
}

/** Whether pytest passes the parameter, which it does not if it is `self` or another decorator's to give. */
export function isPassedByPytest(engine: Engine, module: Module, node: tree.Parameter): boolean {
  const fn = node.parent as FunctionDef;
  if (!moduleNamed(engine, 'pytest')) return false;
  const position = fn.parameters.indexOf(node) - Number(hasReceiver(fn, traitsOf(engine, module, fn)));
  const holder = classOfMethod(fn);
  if (fixtureDecoratorOf(engine, module, fn)) return position >= 0;
  const cls = holder && handleOfNode(module, holder);
  if (cls && isSubclass(engine, cls, standardClass(engine, 'unittest.case.TestCase'))) return false;
  const decorators = [...fn.decorators, ...(holder?.decorators ?? [])].filter((each) => each.kind === 'Call');
  const drawn = decorators.find(({ callee }) => lastNameOf(callee) === 'given')?.args ?? [];
  const isDrawn =
    keywordArgument(drawn, node.name.name) ||
    fn.parameters.slice(fn.parameters.length - drawn.filter(({ name }) => !name).length).includes(node);
  return position >= decorators.filter(passesMock).length && !isDrawn;
}

/** `@patch("a.b")` and `@patch.object(a, "b")` pass a mock, unless they are given a replacement. */
function passesMock({ callee, args }: Call): boolean {
  const isOfObject =
    callee.kind === 'Attribute' && callee.member.name === 'object' && lastNameOf(callee.value) === 'patch';
  return (isOfObject || lastNameOf(callee) === 'patch') && !argumentAt(args, isOfObject ? 2 : 1, 'new');
}

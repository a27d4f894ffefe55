/** pytest: the parameters of tests and fixtures have the types of what it passes to them. */

import { isSubclass } from '../../infer/classes/header.js';
import { hasReceiver, traitsOf } from '../../infer/declarations/traits.js';
import type { Framework, Injected } from '../../infer/framework.js';
import { standardClass } from '../../infer/standard.js';
import type { Engine } from '../../program/engine.js';
import { handleOfNode } from '../../program/handles.js';
import type { Module } from '../../program/module.js';
import type { Query } from '../../program/query.js';
import { ask } from '../../program/query.js';
import { NODES } from '../../program/subjects.js';
import { classOfMethod, enclosingFunction } from '../../syntax/enclosing.js';
import { argumentAt, keywordArgument } from '../../syntax/idioms.js';
import type * as tree from '../../syntax/tree.js';
import type { Call, FunctionDef } from '../../syntax/tree.js';
import { instanceNamed, moduleNamed } from '../library.js';
import { calleeOf, lastNameOf } from '../source.js';
import { findFixture, fixtureDecoratorOf, valueOfFixture } from './fixtures.js';
import { markGiving, parametrizedTypeOf } from './parametrize.js';

export const PYTEST: Framework = {
  packages: ['pytest', '_pytest'],
  parameter: (engine, module, node) =>
    mayBeInjected(module, node) ? ask(engine, INJECTED, module.frame, node) : undefined,
};

/** By its syntax alone. */
export function mayBeInjected(module: Module, { parent, form, defaultValue }: tree.Parameter): boolean {
  if (parent?.kind !== 'FunctionDef' || defaultValue || (form !== 'standard' && form !== 'keywordOnly')) return false;
  if (parent.decorators.some((each) => lastNameOf(calleeOf(each))?.endsWith('fixture'))) return true;
  return parent.name.name.startsWith('test') && module.name.includes('test') && !enclosingFunction(parent);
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

const INJECTED: Query<tree.Parameter, Injected | undefined> = {
  name: 'injected parameter',
  about: NODES,
  cycle: { seed: ({ types }) => ({ type: types.unknown }), revise: (_, supposed) => supposed },
  compute(engine, { module }, node) {
    if (!isPassedByPytest(engine, module, node)) return undefined;
    const fn = node.parent as FunctionDef;
    const { name } = node.name;
    const isFixture = fixtureDecoratorOf(engine, module, fn) !== undefined;
    if (name === 'request')
      return { type: instanceNamed(engine, isFixture ? '_pytest.fixtures.SubRequest' : 'pytest.FixtureRequest') };
    const mark = markGiving(engine, module, fn, name);
    if (mark) return parametrizedTypeOf(engine, module, mark, name);
    const fixture = findFixture(engine, module, fn, name);
    return fixture && valueOfFixture(engine, fixture);
  },
};

/** pytest: the parameters of tests and fixtures have the types of what it passes to them. */

import type { Framework, Injected } from '../../infer/framework.js';
import type { Query } from '../../program/query.js';
import { ask } from '../../program/query.js';
import { NODES } from '../../program/subjects.js';
import type * as tree from '../../syntax/tree.js';
import type { FunctionDef } from '../../syntax/tree.js';
import { instanceNamed } from '../library.js';
import { findFixture, fixtureDecoratorOf, valueOfFixture } from './fixtures.js';
import { isPassedByPytest, mayBeInjected } from './parameters.js';
import { markGiving, parametrizedTypeOf } from './parametrize.js';
import { pytestSpellings, pytestSuggestions } from './spellings.js';

export const PYTEST: Framework = {
  packages: ['pytest', '_pytest'],
  spellings: pytestSpellings,
  suggestions: pytestSuggestions,
  parameter: (engine, module, node) =>
    mayBeInjected(module, node) ? ask(engine, INJECTED, module.frame, node) : undefined,
};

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

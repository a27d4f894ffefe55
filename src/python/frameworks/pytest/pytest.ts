/** pytest: the parameters of tests and fixtures have the types of what it passes to them. */

import type { Member } from '../../infer/classes/members.js';
import { typeOfSymbol } from '../../infer/declarations/symbol-type.js';
import type { Framework, Injected } from '../../infer/framework.js';
import { accessAt } from '../../infer/framework.js';
import { exportedSymbol } from '../../infer/names/lookup.js';
import { declarationCalled } from '../../infer/synthesis/factories.js';
import type { MemberMakers } from '../../infer/synthesis/methods.js';
import type { Engine } from '../../program/engine.js';
import type { Query } from '../../program/query.js';
import { ask } from '../../program/query.js';
import { NODES } from '../../program/subjects.js';
import { filesMentioning } from '../../program/surveys.js';
import type * as tree from '../../syntax/tree.js';
import type { FunctionDef } from '../../syntax/tree.js';
import type { Handle } from '../../types/handle.js';
import { instanceNamed, isFrom, moduleNamed } from '../library.js';
import { attribute } from '../making.js';
import { classLacking } from '../mixins.js';
import { fileFact } from '../project-facts.js';
import { findFixture, fixtureDecoratorOf, valueOfFixture } from './fixtures.js';
import { isPassedByPytest, mayBeInjected } from './parameters.js';
import { markGiving, parametrizedTypeOf } from './parametrize.js';
import { pytestSpellings, pytestSuggestions } from './spellings.js';

/** What a request gives depends on the test that makes it, which its fixture knows. */
const OF_THE_TEST = ['node', 'instance', 'cls', 'function', 'module'];

export const PYTEST: Framework = {
  packages: ['pytest', '_pytest', 'pytest_asyncio', 'pytest_mock'],
  members: (engine, cls) =>
    /^_pytest\.fixtures\.\w+Request$/.test(cls.fullName)
      ? new Map(OF_THE_TEST.map((name) => [name, () => attribute(engine, cls, name, engine.types.unknown)]))
      : mockerMembers(engine, cls),
  // It takes any function, though it is annotated for those that are async.
  decorated: (_cx, _decorator, callee, fn) => (isFrom(declarationCalled(callee), 'pytest_asyncio') ? fn : undefined),
  excuses(engine, module, rule, node) {
    const access = accessAt(rule, node);
    return (
      access !== undefined &&
      classLacking(engine, module, access) !== undefined &&
      isSetByFixture(engine, access.member.name)
    );
  },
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

const OF_MOCK =
  'call ANY DEFAULT sentinel Mock MagicMock AsyncMock NonCallableMock NonCallableMagicMock PropertyMock'.split(' ');

/** `mocker` takes these from `unittest.mock`, unless an option that few set has it take them from the backport. */
function mockerMembers(engine: Engine, cls: Handle): MemberMakers | undefined {
  const mock = cls.fullName === 'pytest_mock.plugin.MockerFixture' && moduleNamed(engine, 'unittest.mock');
  if (!mock) return undefined;
  const passedOn = (name: string): Member | undefined => {
    const origin = exportedSymbol(engine, mock, name);
    return origin && attribute(engine, cls, name, typeOfSymbol(engine, origin.module.frame, origin.symbol), { origin });
  };
  return new Map(OF_MOCK.map((name) => [name, () => passedOn(name)]));
}

/** A fixture gives its test's class an attribute by `request.instance.name = ...` or `request.cls.name = ...`. */
function isSetByFixture(engine: Engine, name: string): boolean {
  const files = filesMentioning(engine, ['request.instance.', 'request.cls.']);
  return files.some((module) => namesSetIn(engine, module).includes(name));
}

const namesSetIn = fileFact('names set by fixtures', (_, { text }) =>
  Array.from(text.matchAll(/request\.(?:instance|cls)\.([^\s.]+) =/g), ([, name]) => name!),
);

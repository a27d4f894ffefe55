/** Where code names fixtures and parameters by pytest's conventions. */

import type { Spelling } from '../../infer/framework.js';
import type { Engine } from '../../program/engine.js';
import type { Module } from '../../program/module.js';
import { enclosingFunction } from '../../syntax/enclosing.js';
import { argumentAt, callAround, lastNameOf } from '../../syntax/idioms.js';
import type { Call, Expression, FunctionDef, Identifier, Node, StringLiteral } from '../../syntax/tree.js';
import { walkOutsideBodies } from '../../syntax/walk.js';
import { moduleNamed } from '../library.js';
import { keywordOf, spelledAs } from '../source.js';
import { findFixture, fixtureDecoratorOf, fixtureNamesFor } from './fixtures.js';
import { isPassedByPytest, mayBeCalledByPytest, mayBeInjected } from './parameters.js';
import { isParametrize, markGiving } from './parametrize.js';

export function pytestSpellings(
  engine: Engine,
  module: Module,
  node: Identifier | StringLiteral,
): Spelling[] | undefined {
  const { parent } = node;
  if (node.kind === 'String') return spellingsOfString(engine, module, node);
  // A fixture must keep the name of the one that it overrides.
  if (parent?.kind === 'FunctionDef')
    return (
      fixtureDecoratorOf(engine, module, parent) &&
      spelledAs(node, findFixture(engine, module, parent, node.name)?.located)
    );
  if (parent?.kind !== 'Parameter' || !mayBeInjected(module, parent) || !isPassedByPytest(engine, module, parent))
    return undefined;
  const fn = parent.parent as FunctionDef;
  return markGiving(engine, module, fn, node.name)
    ? undefined
    : spelledAs(node, findFixture(engine, module, fn, node.name)?.located);
}

export function pytestSuggestions(
  engine: Engine,
  module: Module,
  place: Call | FunctionDef | StringLiteral,
): string[] | undefined {
  if (place.kind !== 'FunctionDef' || !mayBeCalledByPytest(module, place) || !moduleNamed(engine, 'pytest'))
    return undefined;
  return fixtureNamesFor(engine, module, place).filter((name) => !name.startsWith('_'));
}

function spellingsOfString(engine: Engine, module: Module, node: StringLiteral): Spelling[] | undefined {
  const isListed = node.parent?.kind === 'List' || node.parent?.kind === 'Tuple';
  const argument = isListed ? (node.parent as Expression) : node;
  const call = callAround(argument);
  if (!call) return undefined;
  const { parent: holder } = call;
  if (isParametrize(call) && argumentAt(call.args, 0, 'argnames') === argument && holder)
    return spellingsOfNames(engine, module, node, call, holder);
  if (
    holder?.kind === 'FunctionDef' &&
    keywordOf(node) === 'name' &&
    fixtureDecoratorOf(engine, module, holder) === call
  ) {
    const symbol = module.bound.lookUp(module.bound.scopeAround(holder), holder.name.name);
    return spelledAs(node, symbol && { module, symbol });
  }
  const asksForFixture =
    /^(usefixtures|getfixturevalue)$/.test(lastNameOf(call.callee)) ||
    (isParametrize(call) && keywordOf(argument) === 'indirect');
  const asker = holder?.kind === 'FunctionDef' ? holder : (enclosingFunction(call) ?? call);
  return asksForFixture ? spelledAs(node, findFixture(engine, module, asker, node.value)?.located) : undefined;
}

/** Each name in `"a, b"` is a parameter of every test that the mark is on. */
function spellingsOfNames(engine: Engine, module: Module, node: StringLiteral, mark: Call, holder: Node): Spelling[] {
  const tests: FunctionDef[] = [];
  walkOutsideBodies(
    holder.kind === 'FunctionDef' || holder.kind === 'ClassDef' ? holder : module.file.module,
    (part) => {
      if (part.kind === 'FunctionDef') tests.push(part);
    },
  );
  return Array.from(node.value.matchAll(/\w+/g)).flatMap(({ 0: name, index: offset }) =>
    tests.flatMap((test) => {
      const symbol =
        test.parameters.some((each) => each.name.name === name) && module.bound.scopeInside(test).symbols.get(name);
      return symbol && (test === holder || markGiving(engine, module, test, name) === mark)
        ? { name, offset, target: { module, symbol } }
        : [];
    }),
  );
}

/** Finding the fixture that a name asks for, in the order of pytest's own search. */

import type { Scope } from '../../binding/scope.js';
import { unfold } from '../../infer/annotations/aliases.js';
import { assignedExpressionOf } from '../../infer/annotations/meaning.js';
import { headerOf } from '../../infer/classes/header.js';
import { classScopeOf } from '../../infer/classes/members.js';
import { nameListOf, staticStringOf } from '../../infer/classes/source.js';
import { isGenerator, signatureOf } from '../../infer/declarations/function.js';
import { returnTypeOf } from '../../infer/declarations/returns.js';
import { widen } from '../../infer/declarations/widening.js';
import type { Injected } from '../../infer/framework.js';
import { decoratorHandleOf } from '../../infer/framework.js';
import type { Located } from '../../infer/names/lookup.js';
import { exportedSymbol, moduleImportedBy } from '../../infer/names/lookup.js';
import { resolveReference, resolveSymbol } from '../../infer/names/resolve.js';
import { isWithin, relativePath } from '../../modules/files/paths.js';
import type { Engine } from '../../program/engine.js';
import { handleOfNode, moduleOf } from '../../program/handles.js';
import { importFrom } from '../../program/imports.js';
import type { Module } from '../../program/module.js';
import { entryPointsOf } from '../../program/surveys.js';
import { enclosingBody } from '../../syntax/enclosing.js';
import { keywordArgument } from '../../syntax/idioms.js';
import type { Expression, FunctionDef, Node } from '../../syntax/tree.js';
import type { Handle } from '../../types/handle.js';
import { isNone, isTuple } from '../../types/predicates.js';
import type { Type } from '../../types/type.js';
import { loosened, mapUnion } from '../../types/union.js';
import { moduleNamed } from '../library.js';
import type { FileFact } from '../project-facts.js';
import { fileFact } from '../project-facts.js';
import { argumentsOf } from '../source.js';

export interface Fixture {
  readonly module: Module;
  readonly node: FunctionDef;
  /** `fixture` or `fixture(...)`. */
  readonly decorator: Expression;
  readonly located: Located;
}

/** The modules of pytest's own plug-ins that define fixtures. */
const BUILT_IN =
  'tmpdir monkeypatch capture logging recwarn fixtures cacheprovider junitxml doctest subtests legacypath pytester'.split(
    ' ',
  );

export function fixtureDecoratorOf(engine: Engine, module: Module, node: FunctionDef): Expression | undefined {
  return node.decorators.find((decorator) => isFixtureDecorator(engine, module, decorator));
}

function isFixtureDecorator(engine: Engine, module: Module, decorator: Expression): boolean {
  const named = decoratorHandleOf(engine, module, decorator);
  return (
    named?.module.isLibrary === true && /^(yield_)?fixture$/.test(named.name) && /^_?pytest/.test(named.module.name)
  );
}

/** A fixture that asks for its own name gets the one that it overrides. */
export function findFixture(engine: Engine, module: Module, asker: Node, name: string): Fixture | undefined {
  for (const fixture of fixturesNamed(engine, module, asker, name)) if (fixture.node !== asker) return fixture;
  return undefined;
}

/**
 * What the fixture's users are given: what it returns or yields, once awaited. One type is as sure as if the test had made
 * the value. Of several, the test often knows by other means which it gets: so no error follows from those that are
 * declared, and those that are only inferred are a guess.
 */
export function valueOfFixture(engine: Engine, { module, node }: Fixture): Injected {
  const returned = returnTypeOf(engine, signatureOf(engine, module, node));
  const value = mapUnion(engine, returned, (member) => {
    if (member.kind !== 'instance') return member;
    if (isGenerator(engine, module, node)) return member.args[0] ?? engine.types.unknown;
    return node.isAsync ? member.args.at(-1) : member;
  });
  // One that gives nothing is there for its effect, or to be overridden.
  const isPlaceholder = value.kind === 'never' || (!node.returns && isNone(value));
  if (isPlaceholder) return { type: engine.types.unknown };
  if (node.returns) return { type: loosened(engine, unfold(engine, value)) };
  const type = widen(engine, value);
  return isOneOfSeveral(type) ? { type: engine.types.unknown, guess: type } : { type, exact: loosened(engine, value) };
}

function isOneOfSeveral(type: Type): boolean {
  return type.kind === 'union' || (isTuple(type) && type.args.some(isOneOfSeveral));
}

/** The names of all the fixtures that a function may ask for. */
export function fixtureNamesFor(engine: Engine, module: Module, asker: Node): string[] {
  const inClasses = classesAround(engine, module, asker).flatMap((cls) =>
    fixturesInScope(engine, moduleOf(cls), classScopeOf(engine, cls)),
  );
  const inModules = [...providersFor(engine, module)].flatMap((provider) => fixturesIn(engine, provider));
  return [...new Set([...inClasses, ...inModules].map(([name]) => name))];
}

function* fixturesNamed(engine: Engine, module: Module, asker: Node, name: string): Generator<Fixture> {
  for (const cls of classesAround(engine, module, asker)) {
    const scope = classScopeOf(engine, cls);
    const entry = fixturesInScope(engine, moduleOf(cls), scope).find(([given]) => given === name);
    const fixture = entry && fixtureOfSymbol(engine, { module: moduleOf(cls), symbol: scope!.symbols.get(entry[1])! });
    if (fixture) yield fixture;
  }
  for (const provider of providersFor(engine, module)) {
    const mayHaveIt = !provider.isLibrary || provider.text.includes(name) || provider.text.includes('import *');
    const entry = mayHaveIt ? fixturesIn(engine, provider).find(([given]) => given === name) : undefined;
    const located = entry && exportedSymbol(engine, provider, entry[1]);
    const fixture = located && fixtureOfSymbol(engine, located);
    if (fixture) yield fixture;
  }
}

/** With their ancestors, the innermost first. */
function classesAround(engine: Engine, module: Module, node: Node): Handle[] {
  const holder = enclosingBody(node);
  if (holder?.kind !== 'ClassDef') return [];
  const ancestors = headerOf(engine, handleOfNode(module, holder)).mro.map(({ of }) => of);
  return [...ancestors.filter(({ standardName }) => !standardName), ...classesAround(engine, module, holder)];
}

function* providersFor(engine: Engine, module: Module): Generator<Module> {
  const own = [module, ...conftestsAbove(engine, module)];
  yield* own;
  const plugins = new Set(own.flatMap((each) => pluginsOf(engine, each)));
  for (const plugin of plugins) for (const other of pluginsOf(engine, plugin)) plugins.add(other);
  yield* plugins;
  for (const name of [...entryPointsOf(engine, 'pytest11'), ...BUILT_IN.map((each) => `_pytest.${each}`)]) {
    const plugin = moduleNamed(engine, name);
    if (plugin) yield plugin;
  }
}

function conftestsAbove(engine: Engine, module: Module): Module[] {
  const { root } = engine.host.project;
  const depth = isWithin(root, module.path) ? relativePath(root, module.path).split('/').length : 1;
  return Array.from(
    { length: depth },
    (_, up) => importFrom(engine, module, { leadingDots: up + 1, nameParts: ['conftest'] }) ?? [],
  ).flat();
}

function pluginsOf(engine: Engine, module: Module): Module[] {
  const declaration = module.bound.moduleScope.symbols.get('pytest_plugins')?.declarations[0];
  const names = declaration && nameListOf(engine, module, assignedExpressionOf(declaration));
  return names?.flatMap((name) => moduleNamed(engine, name, module) ?? []) ?? [];
}

/** Its name for those who ask for it, and its name in the code. */
type Entry = readonly [given: string, written: string];

/** Those that a module defines or imports. */
const fixturesIn: FileFact<Entry> = fileFact<Entry>('pytest fixtures', (engine, module) => {
  const { moduleScope } = module.bound;
  const starred = moduleScope.wildcardImports.flatMap((statement) => moduleImportedBy(engine, module, statement) ?? []);
  return [...fixturesInScope(engine, module, moduleScope), ...starred.flatMap((source) => fixturesIn(engine, source))];
});

function fixturesInScope(engine: Engine, module: Module, scope: Scope | undefined): Entry[] {
  return [...(scope?.symbols.values() ?? [])].flatMap((symbol): Entry[] => {
    const fixture = fixtureOfSymbol(engine, { module, symbol });
    const given =
      fixture && staticStringOf(engine, fixture.module, keywordArgument(argumentsOf(fixture.decorator), 'name'));
    return fixture ? [[given ?? symbol.name, symbol.name]] : [];
  });
}

/** A decorated function, or `name = fixture()(function)`. */
function fixtureOfSymbol(engine: Engine, located: Located): Fixture | undefined {
  const resolution = resolveSymbol(engine, located);
  if (resolution.kind !== 'declaration') return undefined;
  const { module, declaration } = resolution;
  if (declaration.kind === 'function') {
    const decorator = fixtureDecoratorOf(engine, module, declaration.node);
    return decorator && { module, node: declaration.node, decorator, located: resolution };
  }
  const call = assignedExpressionOf(declaration);
  if (call?.kind !== 'Call' || !call.args[0] || !isFixtureDecorator(engine, module, call.callee)) return undefined;
  const wrapped = resolveReference(engine, module, call.args[0].value);
  const isOwn = wrapped.kind === 'declaration' && wrapped.module === module;
  return isOwn && wrapped.declaration.kind === 'function'
    ? { module, node: wrapped.declaration.node, decorator: call.callee, located: resolution }
    : undefined;
}

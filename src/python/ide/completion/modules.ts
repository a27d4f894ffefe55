/** The names that a module or a package offers. */

import { dunderAllOf, exportedNames, exportedSymbol } from '../../infer/names/lookup.js';
import { importFrom } from '../../program/imports.js';
import type { Module } from '../../program/module.js';
import { type Description, describe } from '../hover.js';
import { type Candidate, type Prompt, Tier, tierOf } from './candidate.js';
import { symbolCandidate } from './names.js';

export function submoduleCandidates(prompt: Prompt, parent: Module, tier: number): Candidate[] {
  const names = parent.location.isPackage ? prompt.finder.submoduleNames(parent.location) : [];
  return names
    .filter(prompt.wants)
    .map((name) => moduleCandidate(prompt, name, tier, () => importFrom(prompt.engine, parent, name)));
}

export function moduleCandidate(prompt: Prompt, name: string, tier: number, find: () => Module | undefined): Candidate {
  const describeModule = (): Description => {
    const module = find();
    return describe(prompt, { name, referents: module ? [{ kind: 'module', module }] : [] });
  };
  return { label: name, kind: 'module', tier: tierOf(name, tier), describe: describeModule };
}

/** What a module offers comes before what it merely uses. */
export function moduleCandidates(prompt: Prompt, module: Module): Candidate[] {
  const { engine } = prompt;
  const all = dunderAllOf(engine, module);
  const names = exportedNames(engine, module);
  const own = [...names].filter(prompt.wants).flatMap((name) => {
    const located = exportedSymbol(engine, module, name);
    // A stub's private aliases and protocols do not exist when the code runs.
    const isInvented = module.isStub && /^_[^_]/.test(name) && located?.symbol.declarations[0]?.kind !== 'function';
    if (!located || (isInvented && !all?.has(name))) return [];
    const isMerelyUsed =
      !module.isStub &&
      !module.location.isPackage &&
      located.symbol.declarations.every(({ kind }) => kind === 'import');
    return symbolCandidate(prompt, located, (all ? all.has(name) : !isMerelyUsed) ? Tier.Local : Tier.Builtin);
  });
  return [...own, ...submoduleCandidates(prompt, module, Tier.Builtin).filter(({ label }) => !names.has(label))];
}

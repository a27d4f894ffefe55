/** The names in scope. */

import type { NameSymbol, Scope } from '../../binding/scope.js';
import {
  exportedNames,
  type Located,
  lookUpOutside,
  moduleImportedBy,
  wildcardNames,
} from '../../infer/names/lookup.js';
import { kindOfLocated } from '../../inspect/kinds.js';
import { referentsOfSymbol } from '../../inspect/referents/lookup.js';
import { nameNodeOf } from '../../inspect/referents/referent.js';
import { standardModule } from '../../program/engine.js';
import { previousCellOf } from '../../program/imports.js';
import { describe } from '../hover.js';
import { type Candidate, type Prompt, Tier, tierOf } from './candidate.js';
import { ruledOutNameCandidates } from './nearby.js';

const MODULE_ATTRIBUTES = ['__name__', '__file__', '__doc__', '__package__'];

export function nameCandidates(prompt: Prompt, innermost: Scope): Candidate[] {
  const { engine, module } = prompt;
  const found = new Map<string, Candidate>();
  const isWanted = (name: string): boolean => name !== '' && !found.has(name) && prompt.wants(name);
  for (let scope: Scope | undefined = innermost; scope; scope = scope.parent) {
    if (scope.kind === 'class' && scope !== innermost) continue;
    const tier = scope.kind === 'module' && scope !== innermost ? Tier.Outer : Tier.Local;
    for (const [name, symbol] of scope.symbols) {
      if (isWanted(name) && isDeclaredElsewhere(prompt, symbol))
        found.set(name, symbolCandidate(prompt, { module, symbol }, tier));
    }
  }
  for (const candidate of ruledOutNameCandidates(prompt, innermost)) found.set(candidate.label, candidate);
  const builtins = standardModule(engine, 'builtins');
  for (const name of [...outsideNames(prompt), ...builtins.bound.moduleScope.symbols.keys()]) {
    const located = isWanted(name) ? lookUpOutside(engine, module, name) : undefined;
    if (located)
      found.set(name, symbolCandidate(prompt, located, located.module === builtins ? Tier.Builtin : Tier.Outer));
  }
  for (const label of MODULE_ATTRIBUTES.filter(isWanted))
    found.set(label, { label, kind: 'variable', tier: Tier.Special });
  return [...found.values()];
}

/** The module's own names that its `__all__` lacks. */
export function publicNameCandidates(prompt: Prompt): Candidate[] {
  const { module } = prompt;
  const listed = module.bound.dunderAll?.flatMap((step) => ('names' in step ? step.names : [])) ?? [];
  const taken = new Set(
    listed.filter(({ start, end }) => end < prompt.start || prompt.start < start).map(({ value }) => value),
  );
  return [...module.bound.moduleScope.symbols.values()]
    .filter(
      ({ name, declarations }) =>
        name !== '__all__' && declarations.length > 0 && !taken.has(name) && prompt.wants(name),
    )
    .map((symbol) =>
      symbolCandidate(prompt, { module, symbol }, symbol.declarations[0]!.kind === 'import' ? Tier.Outer : Tier.Local),
    );
}

export function symbolCandidate(prompt: Prompt, located: Located, tier: number): Candidate {
  const { name } = located.symbol;
  return {
    label: name,
    kind: kindOfLocated(prompt.engine, located),
    tier: tierOf(name, tier),
    describe: () => describe(prompt, { name, referents: referentsOfSymbol(prompt.engine, located) }),
  };
}

/** A half-typed target is no reason to offer its own name. */
function isDeclaredElsewhere({ start }: Prompt, { declarations }: NameSymbol): boolean {
  return declarations.some((declaration) => nameNodeOf(declaration).start !== start);
}

/** Those of wildcard imports and of earlier cells. */
function outsideNames({ engine, module }: Prompt): string[] {
  const names = module.bound.moduleScope.wildcardImports.flatMap((statement) => {
    const source = moduleImportedBy(engine, module, statement);
    return source ? [...wildcardNames(engine, source)] : [];
  });
  for (let cell = previousCellOf(engine, module); cell; cell = previousCellOf(engine, cell))
    names.push(...exportedNames(engine, cell));
  return names;
}

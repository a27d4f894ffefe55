/**
 * Finding the uses of a symbol. A search goes file by file: make a `Target`, then ask for its occurrences in each file
 * whose text has its name.
 */

import { computedTypeOf } from '../infer/answers.js';
import type { Engine } from '../program/engine.js';
import type { Referent } from '../program/referent.js';
import { isStoredTo } from '../syntax/idioms.js';
import type { Span } from '../syntax/tree.js';
import type { ReferenceRole } from './data.js';
import { overriddenBy } from './inheritance.js';
import { mayHaveAnyMember } from './members.js';
import { expressionOf, madePartAt, nameOf, type ProjectModule, referenceAt, spanOfName } from './reference-at.js';
import { type Reference, referentsOf, referentsOfPart } from './referents/lookup.js';
import { madeReferentsAt } from './referents/made.js';
import { nameNodeOf } from './referents/referent.js';
import { idOf, isLocal, keyOf } from './symbol-id.js';

/** Plain data, which may be kept between requests and used in any project. */
export interface Target {
  readonly name: string;
  /** Of the symbols that count as it. */
  readonly keys: ReadonlySet<string>;
  /** The files that declare it. */
  readonly paths: readonly string[];
  /** No other file can refer to it. */
  readonly isLocal: boolean;
}

export interface Occurrence {
  readonly node: Reference;
  readonly span: Span;
  readonly referents: readonly Referent[];
  readonly role: ReferenceRole;
}

export function targetAt(file: ProjectModule, offset: number): Target | undefined {
  const part = madePartAt(file, offset);
  if (part) return targetOf(file.engine, part.name, part.referents);
  const node = referenceAt(file, offset);
  const referents = node ? referentsOf(file.engine, file.module, node, 'alias') : [];
  return node && referents.length > 0 ? targetOf(file.engine, nameOf(node), referents) : undefined;
}

/** A member stands for all that it overrides in the project, and for all that overrides those. */
export function targetOf(engine: Engine, name: string, referents: readonly Referent[]): Target {
  const overridden = referents.flatMap((referent) => overriddenBy(engine, referent));
  const family = [...referents, ...overridden.filter(({ module }) => !module.isLibrary)];
  const ids = family.map((referent) => idOf(engine, referent));
  const paths = [...new Set(ids.flatMap(({ names, path }) => (names.length > 0 ? path : [])))];
  return { name, keys: new Set(ids.map(({ key }) => key)), paths, isLocal: ids.every(isLocal) };
}

/** Every use in one file, those under the `as` name of an import included, in source order. */
export function referencesIn(file: ProjectModule, target: Target): Occurrence[] {
  const direct = occurrencesIn(file, target);
  const aliased = direct.flatMap(({ node }) => {
    const { parent } = node;
    const asName = parent?.kind === 'ImportAlias' && parent.parts.at(-1) === node ? parent.asName : undefined;
    const alias = asName && asName.name !== target.name ? targetAt(file, asName.start) : undefined;
    return alias ? occurrencesIn(file, alias) : [];
  });
  const distinct = new Map([...direct, ...aliased].map((occurrence) => [occurrence.node, occurrence]));
  return [...distinct.values()].sort((a, b) => a.span.start - b.span.start);
}

/** The places in one file that spell the target's name and mean it. */
export function occurrencesIn(file: ProjectModule, { name, keys }: Target): Occurrence[] {
  const { engine } = file;
  const isTarget = (referent: Referent): boolean =>
    keys.has(keyOf(engine, referent)) || overriddenBy(engine, referent).some((base) => keys.has(keyOf(engine, base)));
  return namesakesIn(file, name).filter(({ referents }) => referents.some(isTarget));
}

/** Attributes with the target's name on values of unknown type, which may or may not be the target. */
export function doubtfulOccurrencesIn(file: ProjectModule, { name }: Target): Occurrence[] {
  const { engine, module } = file;
  return namesakesIn(file, name).filter(({ node, referents }) => {
    const attribute = expressionOf(node);
    if (referents.length > 0 || attribute.kind !== 'Attribute') return false;
    return mayHaveAnyMember(engine, computedTypeOf(engine, module, attribute.value)!);
  });
}

/** The places in one file that spell a name, whatever they mean. */
export function namesakesIn(file: ProjectModule, name: string): Occurrence[] {
  const { engine, module } = file;
  const { text } = module.file;
  const found: Occurrence[] = [];
  for (let at = name ? text.indexOf(name) : -1; at >= 0; at = text.indexOf(name, at + name.length)) {
    const span = { start: at, end: at + name.length };
    if (/[^\W_]/.test((text[at - 1] ?? '') + (text[span.end] ?? ''))) continue;
    const node = referenceAt(file, at);
    if (!node) continue;
    // A library may join names with underscores.
    const isPart = nameOf(node) !== name && node.kind !== 'Name';
    const made = isPart ? madeReferentsAt(engine, module, node, name, at) : [];
    if (made.length > 0)
      found.push({ node, span, referents: made, role: isStoredTo(expressionOf(node)) ? 'write' : 'read' });
    if (made.length > 0 || text[at - 1] === '_' || text[span.end] === '_') continue;
    const isWhole = nameOf(node) === name && spanOfName(module.file, node).start === at;
    const named = isWhole ? referentsOf(engine, module, node, 'alias') : [];
    const referents = named.length > 0 || node.kind === 'Name' ? named : referentsOfPart(engine, module, node, span);
    if (!isWhole && referents.length === 0) continue;
    found.push({ node, span, referents, role: roleOf(node, referents) });
  }
  return found;
}

export function roleOf(node: Reference, referents: readonly Referent[]): ReferenceRole {
  const { parent } = node;
  if (parent?.kind === 'ImportAlias' || parent?.kind === 'ModulePath') return 'import';
  const declarations = referents.flatMap((referent) => (referent.kind === 'declaration' ? referent.declaration : []));
  const own = declarations.find((declaration) => nameNodeOf(declaration) === node);
  if (own) return own.kind !== 'variable' || own.annotation || own === declarations[0] ? 'declaration' : 'write';
  return isStoredTo(expressionOf(node)) ? 'write' : 'read';
}

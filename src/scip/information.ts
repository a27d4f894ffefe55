/** What an index tells of a symbol: its kind, signature and docs, and what it implements. */

import { oneForEachSymbol } from '../python/ide/definition.js';
import type { File } from '../python/ide/file.js';
import { describe } from '../python/ide/hover.js';
import { markdownOf } from '../python/ide/markdown.js';
import { printType } from '../python/infer/print.js';
import { ancestorsOf, basesOf, overriddenBy } from '../python/inspect/inheritance.js';
import { type Kind, kindOf } from '../python/inspect/kinds.js';
import { referentOfHandle } from '../python/inspect/referents/referent.js';
import { qualifiedNameOf } from '../python/inspect/symbol-id.js';
import type { Engine } from '../python/program/engine.js';
import { handleOf } from '../python/program/handles.js';
import type { Referent } from '../python/program/referent.js';
import type { Handle } from '../python/types/handle.js';
import type { SymbolInformation } from './messages.js';

/** Of `SymbolInformation.Kind`. */
const KINDS: Record<Kind, number> = {
  class: 7,
  constant: 8,
  enum: 11,
  enumMember: 12,
  attribute: 15,
  function: 17,
  method: 26,
  module: 29,
  parameter: 37,
  property: 41,
  typeAlias: 55,
  typeParameter: 58,
  variable: 61,
};

/** `referents` are all the declarations of one symbol. */
export function informationOf(
  file: File,
  referents: readonly Referent[],
  symbolOf: (referent: Referent) => string | undefined,
): Omit<SymbolInformation, 'symbol'> {
  const { engine } = file;
  const referent = referents[0]!;
  const name = referent.kind === 'module' ? referent.module.name : referent.declaration.name;
  const { header, documentation } = describe(file, { name, referents });
  const cls = classOf(referent);
  const relationships = new Map<string, boolean>();
  for (const base of implementedBy(engine, referent)) {
    const symbol = symbolOf(base);
    // Whoever asks for the uses of one `__str__` does not want those of all.
    if (symbol) relationships.set(symbol, !cls && !base.module.isLibrary);
  }
  return {
    displayName: name,
    kind: KINDS[kindOf(engine, referent)],
    signature: cls
      ? headingOfClass(engine, cls)
      : header.replace(/^\((?!type\))[\w ]+\) /, '').replace(/^\(type\)/, 'type'),
    documentation: typeof documentation === 'string' ? markdownOf(documentation) : undefined,
    relationships: Array.from(relationships, ([symbol, isReference]) => ({ symbol, isReference })),
  };
}

function implementedBy(engine: Engine, referent: Referent): Referent[] {
  if (referent.kind === 'module' || referent.declaration.kind === 'parameter') return [];
  const cls = classOf(referent);
  const bases = cls
    ? ancestorsOf(engine, cls).flatMap((ancestor) => referentOfHandle(engine, ancestor) ?? [])
    : oneForEachSymbol(engine, overriddenBy(engine, referent));
  return bases.filter((base) => !/^builtins\.object\b/.test(qualifiedNameOf(base)));
}

function headingOfClass(engine: Engine, cls: Handle): string {
  const bases = basesOf(engine, cls)
    .map((base) => printType(engine, base))
    .filter((base) => base !== 'object');
  return `class ${cls.name}${bases.length > 0 ? `(${bases.join(', ')})` : ''}`;
}

function classOf(referent: Referent): Handle | undefined {
  const isClass = referent.kind === 'declaration' && referent.declaration.kind === 'class';
  return isClass ? handleOf(referent.module, referent.declaration) : undefined;
}

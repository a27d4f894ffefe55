/** The documentation to show for a symbol. */

import { findDocstring, sourcesBehind } from '../inspect/docstrings.js';
import { referentsInClass } from '../inspect/referents/referent.js';
import { qualifiedPathOf } from '../inspect/symbol-id.js';
import { handleOf } from '../program/handles.js';
import { type DeclaredReferent, declared, type Referent } from '../program/referent.js';
import type { File } from './file.js';
import { linesOf } from './markdown.js';

/** A docstring, or where an interpreter could find one that no file holds. */
export type Documentation = string | CompiledName | undefined;

export interface CompiledName {
  readonly module: string;
  /** Dotted, and empty for the module itself. */
  readonly name: string;
}

const FIELD_ENTRY = /^\s*[:@](?:param|parameter|arg|keyword)\s+(?:[^:]*\s)?\\?\*{0,2}([^\s:*\\]+)\s*:(.*)/;
const NUMPY_ENTRY = /^\s*([^\s:,]+(?:, [^\s:,]+)*) :(?: .*)?$/;
const GOOGLE_ENTRY = /^\s*\\?\*{0,2}([^\s:(*\\]+)(?: ?\(.*?\))?:(.*)/;

export function documentationOf(file: File, referents: readonly Referent[]): Documentation {
  const { engine, finder } = file;
  const [first] = referents;
  if (!first) return undefined;
  if (first.kind === 'declaration' && first.declaration.kind === 'parameter')
    return documentationOfParameter(file, first);
  // `list.pop` has a docstring of its own, which says more than the one that it inherits.
  const compiled = compiledNameOf(file, first);
  const found = findDocstring(engine, finder, referents, compiled ? 'own' : 'inherited') ?? compiled;
  if (found || first.kind === 'module' || first.declaration.kind !== 'class') return found;
  const initializer = referentsInClass(engine, handleOf(first.module, first.declaration), '__init__');
  return findDocstring(engine, finder, initializer, 'own');
}

/** What a docstring says of one parameter, in the styles of Sphinx, Epytext, Google and NumPy. */
export function parameterDocumentation(docstring: string, name: string): string | undefined {
  if (!name || !docstring.includes(name)) return undefined;
  const lines = linesOf(docstring);
  for (const [index, line] of lines.entries()) {
    const opening = line.includes(name) ? openingOfEntry(line, name) : undefined;
    if (opening !== undefined) return [opening, ...continuationOf(lines, index)].join('\n').trim() || undefined;
  }
  return undefined;
}

/** The rest of a line that starts the entry of a parameter. */
function openingOfEntry(line: string, name: string): string | undefined {
  const listed = NUMPY_ENTRY.exec(line)?.[1]?.split(', ');
  if (listed?.some((word) => word.replace(/^\\?\**/, '') === name)) return '';
  const [, word, rest] = FIELD_ENTRY.exec(line) ?? GOOGLE_ENTRY.exec(line) ?? [];
  return word === name ? rest : undefined;
}

function documentationOfParameter(
  { engine, finder }: File,
  { module, declaration }: DeclaredReferent,
): string | undefined {
  const fn = module.bound.declarationAt(declaration.node.parent!);
  // A class's docstring often describes the parameters of its `__init__`.
  const cls = fn?.name === '__init__' ? module.bound.declarationAt(fn.scope.node) : undefined;
  for (const holder of [fn, cls]) {
    const docstring = holder && findDocstring(engine, finder, [declared(module, holder)], 'own');
    const text = docstring && parameterDocumentation(docstring, declaration.name);
    if (text) return text;
  }
  return undefined;
}

/** The lines that hang below an entry. */
function continuationOf(lines: readonly string[], entry: number): string[] {
  const margin = lines[entry]!.search(/\S/);
  const end = lines.findIndex((line, index) => index > entry && line.trim() && line.search(/\S/) <= margin);
  return lines.slice(entry + 1, end < 0 ? undefined : end).map((line) => line.trim());
}

function compiledNameOf({ engine, finder }: File, referent: Referent): CompiledName | undefined {
  const { location } = referent.module;
  const isDefinition = referent.kind === 'module' || /^(class|function)$/.test(referent.declaration.kind);
  if (location.origin !== 'stdlib' || !isDefinition || sourcesBehind(engine, finder, referent).length > 0)
    return undefined;
  return { module: location.name, name: qualifiedPathOf(referent).join('.') };
}

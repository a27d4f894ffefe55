/** Names for what an edit brings into being. */
import { lookUpName } from '../infer/names/lookup.js';
import { KEYWORDS } from '../syntax/scanning/tokens.js';
import type { Span } from '../syntax/tree.js';
import type { File } from './plan.js';
import { sourceOf } from './text.js';

/** The wanted name, or else that with a number: one that the file, or a part of it, neither spells nor sees. */
export function freshName(file: File, wanted: string, part?: Span, isTaken = (_: string): boolean => false): string {
  const { engine, module } = file;
  const text = part ? sourceOf(module.file, part) : module.text;
  const words = new Set(text.match(/(?<![.\p{ID_Continue}])\p{ID_Continue}+/gu));
  for (let count = 1; ; count++) {
    const name = count === 1 ? wanted : `${wanted}_${count}`;
    const isKnown = words.has(name) || KEYWORDS.has(name) || lookUpName(engine, module, module.bound.moduleScope, name);
    if (!isKnown && !isTaken(name)) return name;
  }
}

export function snakeCase(name: string): string {
  return name.replace(/(?<=[a-z\d])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])/g, '_').toLowerCase();
}

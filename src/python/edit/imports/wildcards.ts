/** Spelling out `from module import *`. */

import { lookUpName, moduleImportedBy, wildcardNames } from '../../infer/names/lookup.js';
import { namesakesIn } from '../../inspect/references.js';
import { smallestNodeCovering } from '../../syntax/locate.js';
import type { ImportFrom, Span } from '../../syntax/tree.js';
import { walk } from '../../syntax/walk.js';
import { changeOf, doubtAt, editsIn, refuse } from '../change.js';
import { type Codebase, type File, inFile, type Plan } from '../plan.js';
import { wordsIn } from '../rename/mentions.js';
import { indentationAt, lineBreakOf, lineStartAt, replacement } from '../text.js';
import { namesTakenFrom } from './unused.js';

const LINE_LENGTH = 88;

/** It keeps the names that the file uses, and those that others take from it. A package keeps all. */
export function* expandWildcard(codebase: Codebase, path: string, span: Span): Plan {
  const statementIn = ({ module }: File): ImportFrom =>
    smallestNodeCovering(module.file, span.start, span.end) as ImportFrom;
  const offered = yield* inFile(path, (file) => {
    const source = moduleImportedBy(file.engine, file.module, statementIn(file));
    if (!source || source.location.form === 'native') refuse('The names of that module are unknown');
    return [...wildcardNames(file.engine, source)].sort();
  });
  const taken = yield* namesTakenFrom(codebase, path, offered);
  return yield* inFile(path, (file) => {
    const { module } = file;
    const { file: parsed, location } = module;
    const isUsed = (name: string): boolean =>
      namesakesIn(file, name).some(
        ({ node }) =>
          node.kind === 'String' ||
          (node.kind === 'Name' && (module.bound.lookUpFrom(node, name)?.scope.kind ?? 'module') !== 'function'),
      ) ||
      (parsed.text.includes('>>>') && wordsIn(parsed.text, name).length > 0);
    const names = offered.filter((name) => location.isPackage || module.isCell || taken.has(name) || isUsed(name));
    if (names.length === 0) refuse('Nothing of that module is used');
    const star = { start: span.end - 1, end: span.end };
    const margin = lineBreakOf(parsed) + indentationAt(parsed, span.start);
    const fits = star.start - lineStartAt(parsed, star.start) + names.join(', ').length <= LINE_LENGTH;
    const text = fits ? names.join(', ') : `(${names.map((name) => `${margin}    ${name},`).join('')}${margin})`;
    const doubts = undeclaredNamesIn(file).map((name) => doubtAt(module, name, 'this name may come from the import'));
    return changeOf({ edits: editsIn(module, [replacement(star, text)]), doubts });
  });
}

function undeclaredNamesIn({ engine, module }: File): Span[] {
  const found: Span[] = [];
  walk(module.file.module, (node) => {
    const isKnown =
      node.kind !== 'Name' ||
      node.name.startsWith('__') ||
      module.bound.lookUpFrom(node, node.name) ||
      lookUpName(engine, module, module.bound.moduleScope, node.name);
    if (!isKnown) found.push(node);
  });
  return found;
}

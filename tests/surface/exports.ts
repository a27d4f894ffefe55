// The names that a module exports, types among them, read from its source.
import { readFileSync } from 'node:fs';

const DECLARATION =
  /^export (?:async |abstract |declare )*(?:const|function|class|enum|interface|type|namespace) (\w+)/gm;
const LIST = /^export (?:type )?\{([^}]*)\}/gm;
const STAR = /^export (?:type )?\* from '(.*)'/gm;

/** What another package supplies wholesale is given as that package's name. */
export function exportsOf(file: URL): string[] {
  const source = readFileSync(file, 'utf8');
  const found = (pattern: RegExp) => [...source.matchAll(pattern)].map(([, text]) => text);
  const names = [
    ...found(DECLARATION),
    ...found(LIST).flatMap((list) => list.match(/\w+(?=\s*(?:,|$))/g) ?? []),
    ...found(STAR).flatMap((path) =>
      path.startsWith('.') ? exportsOf(new URL(path.replace(/\.js$/, '.ts'), file)) : `(all of ${path})`,
    ),
  ];
  return [...new Set(names)].sort();
}

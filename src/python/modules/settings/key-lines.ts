/** The line on which a file sets a key. Parsers keep no places, so this is looked for only when there is a complaint. */
import type { FileCache } from '../files/file-cache.js';
import { isAbsolute } from '../files/paths.js';
import type { Problem } from '../problem.js';
import { withPlainLines } from './documents.js';
import { isIniFile, parseIni } from './ini.js';

const TOKEN =
  /(#.*|\/\/.*|\/\*[\s\S]*?\*\/)|"""(?:\\[\s\S]|[^\\])*?"{3,5}|'''[\s\S]*?'{3,5}|"(?:\\.|[^"\\\n])*"|'[^'\n]*'|[[\]{},=:.\n]|[^\s[\]{},=:."'#]+/g;

export function withLine(files: FileCache, problem: Problem): Problem {
  const { source, key, line } = problem;
  const text = key && line === undefined && isAbsolute(source) ? files.textOf(source) : undefined;
  if (text === undefined) return problem;
  const plain = withPlainLines(text);
  const lines = isIniFile(source) ? linesOfIniKeys(plain) : linesOfKeys(plain, source.endsWith('.toml'));
  // A key that is missing belongs on the line of its table.
  const nearest = [...lines.keys()].filter((each) =>
    `${key}.`.replaceAll('[', '.[').startsWith(`${each.replaceAll('[', '.[')}.`),
  );
  return { ...problem, line: lines.get(nearest.sort((a, b) => b.length - a.length)[0]!) };
}

function linesOfIniKeys(text: string): Map<string, number> {
  const parsed = parseIni(text);
  return new Map(
    (Array.isArray(parsed) ? parsed : []).flatMap(({ title, line, entries }) => [
      [title, line] as const,
      ...[...entries].map(([key, entry]) => [`${title}.${key}`, entry.line] as const),
    ]),
  );
}

/** By paths such as `a.b[0].c`. `text` is valid TOML or JSON, whose lists and tables in braces are alike. */
function linesOfKeys(text: string, isToml: boolean): Map<string, number> {
  const lines = new Map<string, number>();
  const tablesSeen = new Map<string, number>();
  /** The lists and tables that are open. `index` is that of a list's present item. */
  const open: { path: string; index: number | undefined }[] = [{ path: '', index: undefined }];
  let [line, names, path] = [1, [] as string[], ''];
  let place: 'key' | 'value' | 'header' = isToml ? 'key' : 'value';
  let isRepeatedTable = false;

  const descend = (start: string): string =>
    names.splice(0).reduce((above, name) => note(above ? `${above}.${name}` : name), start);
  const note = (found: string): string => {
    if (!lines.has(found)) lines.set(found, line);
    return found;
  };
  const startItem = (): void => {
    const { path: outer, index } = open.at(-1)!;
    [place, path] = index === undefined ? ['key', outer] : ['value', `${outer}[${index}]`];
  };

  for (const [token, comment] of text.matchAll(TOKEN)) {
    const inner = open.at(-1)!;
    if (token === '\n' || comment) {
      if (isToml && open.length === 1) place = 'key';
    } else if (place === 'header') {
      if (token === '[') isRepeatedTable = true;
      else if (token === ']' && names.length > 0) {
        const table = descend('');
        tablesSeen.set(table, (tablesSeen.get(table) ?? -1) + 1);
        inner.path = isRepeatedTable ? note(`${table}[${tablesSeen.get(table)}]`) : table;
      } else if (token !== '.' && token !== ']') names.push(unquoted(token));
    } else if (token === ']' || token === '}') {
      if (open.length > 1) open.pop();
      place = 'value';
    } else if (token === ',') {
      if (inner.index !== undefined) inner.index++;
      startItem();
    } else if (place === 'key') {
      if (token === '[') [place, isRepeatedTable] = ['header', false];
      else if (token === '=' || token === ':') [place, path] = ['value', descend(inner.path)];
      else if (token !== '.') names.push(unquoted(token));
    } else {
      note(path);
      if (token === '[' || token === '{') {
        open.push({ path, index: token === '[' ? 0 : undefined });
        startItem();
      }
    }
    line += token.split('\n').length - 1;
  }
  return lines;
}

function unquoted(token: string): string {
  return /^["']/.test(token) ? token.slice(1, -1) : token;
}

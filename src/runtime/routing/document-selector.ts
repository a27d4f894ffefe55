// Whether a document is one that a server asked for.
import { uriPathOf } from '../documents/uri.js';
import type { DocumentPattern } from '../protocol/initialize.js';

/** `languageId` is undefined for a document that is not open, which then passes for any language. */
export type DocumentMatcher = (uri: string, languageId: string | undefined) => boolean;

export function compileSelector(selector: readonly DocumentPattern[]): DocumentMatcher {
  const matchers = selector.map((entry) => compileFilter(typeof entry === 'string' ? { language: entry } : entry));
  return (uri, languageId) => matchers.some((matches) => matches(uri, languageId));
}

function compileFilter({ language, scheme, pattern }: Exclude<DocumentPattern, string>): DocumentMatcher {
  const glob = pattern === undefined ? undefined : compileGlob(pattern);
  return (uri, languageId) =>
    (!language || language === '*' || languageId === undefined || language === languageId) &&
    (!scheme || uri.toLowerCase().startsWith(`${scheme.toLowerCase()}:`)) &&
    (!glob || glob.test(uriPathOf(uri)));
}

const GLOB_TOKENS = /\*\*\/|\*\*|\[!?[^\]]+\]|[^\w/-]/g;
const WILDCARDS: Record<string, string> = { '**/': '(?:.*/)?', '**': '.*', '*': '[^/]*', '?': '[^/]' };

/** LSP's glob syntax. A relative pattern matches at any depth. */
function compileGlob(pattern: string): RegExp {
  let depth = 0;
  const source = pattern.replace(GLOB_TOKENS, (token) => {
    if (token === '{' || (token === '}' && depth > 0)) {
      depth += token === '{' ? 1 : -1;
      return token === '{' ? '(?:' : ')';
    }
    if (token === ',' && depth > 0) return '|';
    if (token.length > 2 && token.startsWith('[')) return token.replace(/^\[!/, '[^');
    return WILDCARDS[token] ?? `\\${token}`;
  });
  return new RegExp(`${pattern.startsWith('/') ? '^' : '(?:^|/)'}${source}$`);
}

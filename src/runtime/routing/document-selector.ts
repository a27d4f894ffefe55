// Whether a document is one that a server asked for.
import { uriPathOf } from '../documents/uri.js';
import type { DocumentPattern } from '../protocol/initialize.js';

/** `languageId` is undefined for a document that is not open, which then passes for any language. */
export type DocumentMatcher = (uri: string, languageId: string | undefined) => boolean;

export async function compileSelector(selector: readonly DocumentPattern[]): Promise<DocumentMatcher> {
  const matchers = await Promise.all(
    selector.map((entry) => compileFilter(typeof entry === 'string' ? { language: entry } : entry)),
  );
  return (uri, languageId) => matchers.some((matches) => matches(uri, languageId));
}

async function compileFilter({
  language,
  scheme,
  pattern,
}: Exclude<DocumentPattern, string>): Promise<DocumentMatcher> {
  const glob = pattern === undefined ? undefined : await compileGlob(pattern);
  return (uri, languageId) =>
    (!language || language === '*' || languageId === undefined || language === languageId) &&
    (!scheme || uri.toLowerCase().startsWith(`${scheme.toLowerCase()}:`)) &&
    (!glob || glob(uriPathOf(uri)));
}

/** LSP's glob syntax, in which only `*?[]{}` are special. A relative pattern matches at any depth. */
async function compileGlob(pattern: string): Promise<(path: string) => boolean> {
  const { default: picomatch } = await import('picomatch/posix.js');
  // To the library, the lone choice of `*.{py}` is no choice.
  const glob = pattern.replace(/\{([^{},]*)\}/g, '$1').replace(/[()|"\\]/g, '\\$&');
  return picomatch(glob.startsWith('/') ? glob : `**/${glob}`, { dot: true, posix: true, literalBrackets: false });
}

/** Import statements. Half typed, `import a.` ends in an empty part and `from a import ` has no aliases. */

import { NONE } from '../factory.js';
import type { Identifier, ImportAlias, ModulePath, Statement } from '../tree.js';
import type { Parser } from './parser.js';

export function atLazyImport(parser: Parser): boolean {
  return parser.word === 'lazy' && /^(?:import|from)$/.test(parser.peek());
}

export function parseLazyImport(parser: Parser): Statement {
  const { start, end } = parser;
  parser.needs(315, 'A lazy import', start, end);
  parser.next();
  return (parser.token === 'from' ? parseImportFrom : parseImport)(parser, start);
}

/** `start` lies before the parser's token if the statement began with `lazy`. */
export function parseImport(parser: Parser, start = parser.start): Statement {
  const isLazy = start < parser.start;
  parser.next();
  const aliases: ImportAlias[] = [];
  while (expectName(parser, 'Expected the name of a module')) {
    aliases.push(parseAlias(parser, parseDottedName(parser)));
    if (!parser.eat(',')) break;
  }
  return parser.nodes.importStatement(start, parser.previousEnd, isLazy, aliases);
}

export function parseImportFrom(parser: Parser, start = parser.start): Statement {
  const isLazy = start < parser.start;
  parser.next();
  const module = parseModulePath(parser);
  const hasImport = parser.expect('import');
  const isWildcard = hasImport && parser.eat('*');
  const aliases = hasImport && !isWildcard ? parseImportedNames(parser) : NONE;
  return parser.nodes.importFrom(start, parser.previousEnd, isLazy, module, isWildcard, aliases);
}

function parseModulePath(parser: Parser): ModulePath {
  const { start } = parser;
  let leadingDots = 0;
  for (; parser.token === '.' || parser.token === '...'; parser.next()) leadingDots += parser.token.length;
  const hasName = leadingDots > 0 ? parser.token === 'name' : expectName(parser, 'Expected the name of a module');
  const parts = hasName ? parseDottedName(parser) : NONE;
  return parser.nodes.modulePath(start, parser.previousEnd, leadingDots, parts);
}

function parseImportedNames(parser: Parser): ImportAlias[] {
  const isParenthesized = parser.token === '(';
  if (isParenthesized) parser.open();
  const aliases: ImportAlias[] = [];
  while (expectName(parser, 'Expected a name to import')) {
    aliases.push(parseAlias(parser, [parser.identifier()]));
    if (!(isParenthesized ? parser.hasNextItem() : parser.eat(','))) break;
  }
  if (isParenthesized) parser.close(')');
  return aliases;
}

function parseDottedName(parser: Parser): Identifier[] {
  const parts = [parser.identifier()];
  while (parser.eat('.')) parts.push(parser.member());
  return parts;
}

function parseAlias(parser: Parser, parts: readonly Identifier[]): ImportAlias {
  const asName = parser.eat('as') && expectName(parser, 'Expected a name') ? parser.identifier() : undefined;
  return parser.nodes.importAlias(parts[0]!.start, parser.previousEnd, parts, asName);
}

/** Where the name is lacking, the statement reaches to the place where it will be typed. */
function expectName(parser: Parser, message: string): boolean {
  if (parser.token === 'name') return true;
  parser.fail(message);
  parser.previousEnd = parser.start;
  return false;
}

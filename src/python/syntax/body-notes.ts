/** What a body's text tells without a parse. Each note is worked out when first read, and parses only if in doubt. */

import { NONE } from './factory.js';
import { type ScannedText, Scanner } from './scanning/scanner.js';
import { AUGMENTED_OPERATORS } from './scanning/tokens.js';
import type { BodyNotes, ClassDef, FunctionDef, Node } from './tree.js';
import { walk } from './walk.js';

const YIELD = /(?:^|[:;=({])[ \t\f]*yield\b/m;
const RAISE = /(?:^|[:;])[ \t\f]*raise\b/m;
const GLOBAL = /(?:^|[:;])[ \t\f]*global[ \t\f\\]/m;

export class LazyNotes implements BodyNotes {
  readonly #source: ScannedText;
  readonly #owner: FunctionDef | ClassDef;
  #yields: boolean | undefined;
  #mayRaise: boolean | undefined;
  #globals: readonly string[] | undefined;
  #storedAttributes: readonly string[] | undefined;

  constructor(source: ScannedText, owner: FunctionDef | ClassDef) {
    this.#source = source;
    this.#owner = owner;
  }

  get yields(): boolean {
    this.#yields ??= this.#mentions('yield', YIELD) && hasOwnYield(this.#owner);
    return this.#yields;
  }

  get mayRaise(): boolean {
    this.#mayRaise ??= this.#mentions('raise', RAISE);
    return this.#mayRaise;
  }

  get mayDeclareGlobals(): boolean {
    return this.#mentions('global', GLOBAL);
  }

  get globals(): readonly string[] {
    this.#globals ??= this.mayDeclareGlobals ? findGlobals(this.#owner) : NONE;
    return this.#globals;
  }

  get storedAttributes(): readonly string[] {
    this.#storedAttributes ??= findStoredAttributes(this.#source, this.#owner);
    return this.#storedAttributes;
  }

  /** Whether the keyword stands where it could be code rather than prose. */
  #mentions(keyword: string, asCode: RegExp): boolean {
    const text = this.#source.text.slice(this.#owner.body.start, this.#owner.body.end);
    return text.includes(keyword) && asCode.test(text);
  }
}

function hasOwnYield({ body }: FunctionDef | ClassDef): boolean {
  let found = false;
  const enter = (node: Node): boolean => {
    const { parent } = node;
    // The defaults and decorators of a nested definition still run in this function; its body does not.
    const isScope = parent?.kind === 'Lambda' || parent?.kind === 'FunctionDef' || parent?.kind === 'ClassDef';
    if (isScope && parent.body !== body && node.start >= parent.body.start) return false;
    found ||= node.kind === 'Yield' || node.kind === 'YieldFrom';
    return !found;
  };
  for (const statement of body.statements) walk(statement, enter);
  return found;
}

function findGlobals(owner: FunctionDef | ClassDef): string[] {
  const names = new Set<string>();
  walk(owner, (node) => {
    if (node.kind === 'Global') for (const { name } of node.names) names.add(name);
  });
  return [...names];
}

/** Reads tokens for `first.x` before an `=` or an annotation, or in the target of a `for` or an `as`. */
function findStoredAttributes(source: ScannedText, owner: FunctionDef | ClassDef): readonly string[] {
  const receiver = owner.kind === 'FunctionDef' ? owner.parameters[0]?.name.name : undefined;
  if (receiver === undefined) return NONE;
  const scanner = new Scanner(
    { text: source.text, words: source.words, faults: new Map() },
    owner.body.start,
    owner.body.end,
  );
  const stored = new Set<string>();
  let candidates: string[] = [];
  let isInTarget = false;
  for (scanner.next(); scanner.token !== 'end'; ) {
    const { token } = scanner;
    if (token === 'name' && scanner.word === receiver) {
      const attribute = scanAttribute(scanner);
      if (attribute === undefined) continue;
      const isAnnotated = scanner.at(':') && scanner.depth === 0;
      if (isInTarget || isAnnotated || AUGMENTED_OPERATORS.has(scanner.token)) stored.add(attribute);
      else candidates.push(attribute);
      continue;
    }
    if (token === '=' && scanner.depth === 0) for (const attribute of candidates.splice(0)) stored.add(attribute);
    else if (token === 'for' || token === 'as' || token === 'del') isInTarget = true;
    else if (token === 'in' || token === 'newline') isInTarget = false;
    if (token === 'newline' && candidates.length > 0) candidates = [];
    scanner.skip();
  }
  return [...stored];
}

/** Takes `first.x` and gives `x`, unless a trailer follows, which makes it a load. */
function scanAttribute(scanner: Scanner): string | undefined {
  scanner.next();
  while (scanner.at(')')) scanner.skip();
  if (!scanner.at('.')) return undefined;
  scanner.next();
  if (!scanner.at('name')) return undefined;
  const { word } = scanner;
  scanner.next();
  return scanner.at('.') || scanner.at('(') || scanner.at('[') ? undefined : word;
}

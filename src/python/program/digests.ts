/** The digests of a file's parts. Each is a function of the file's text alone, and changes if its readers might. */
import type { Place } from '../binding/flow.js';
import { keyOf, type Piece, pieceAt, type Section, sectionsIn } from '../binding/pieces.js';
import type { Scope } from '../binding/scope.js';
import { type Digest, digestOf, digestOfAll } from '../syntax/digest.js';
import type { Node, Statement } from '../syntax/tree.js';
import type { Outline } from './graph.js';
import type { Module } from './module.js';
import type { PartKind } from './units.js';

/** The digest of what is not there. */
export const ABSENT: Digest = 0;

/** Every piece of one text of a module, by what names it. */
export class PieceIndex {
  readonly sections = new Map<string, Section>();
  readonly bodies = new Map<string, Piece>();
  #byKey: Map<Digest, Piece> | undefined;

  constructor(top: Section) {
    for (const section of sectionsIn(top)) {
      this.sections.set(section.label, section);
      for (const piece of section.pieces) if (piece.kind === 'body') this.bodies.set(piece.label, piece);
    }
  }

  /** Made on demand, since it takes a digest of all the text. */
  get byKey(): ReadonlyMap<Digest, Piece> {
    if (!this.#byKey) {
      this.#byKey = new Map();
      for (const { pieces } of this.sections.values()) for (const piece of pieces) this.#byKey.set(keyOf(piece), piece);
    }
    return this.#byKey;
  }
}

export function outlineOf(module: Module): Outline {
  const { text, source } = module.file;
  // The last statement of a cell means something else than the others do.
  const shape = [`${source.hasTypeComments} ${module.isVeiled}`, module.isCell ? text : ''];
  const keys: Digest[] = [];
  for (const section of module.pieceIndex.sections.values()) {
    if (section.turns.length > 0) shape.push(section.label, section.turns.join('\0'));
    for (const piece of section.pieces) {
      keys.push(keyOf(piece));
      if (isImport(piece.node)) for (const alias of piece.node.aliases) keys.push(section.keyOfAlias(piece, alias));
    }
  }
  return { shape: digestOf(shape.join('\0')), keys: [...new Set(keys)] };
}

/** Whether the digests of single parts can tell what has changed between two texts. */
export function isSameOutline(before: Outline, now: Outline): boolean {
  if (before.shape !== now.shape) return false;
  const places = new Map(before.keys.map((key, index) => [key, index]));
  const kept = now.keys.map((key) => places.get(key)).filter((place) => place !== undefined);
  return kept.every((place, index) => index === 0 || kept[index - 1]! < place);
}

export function digestOfPart(module: Module, kind: PartKind, key: string): Digest {
  const { sections, bodies } = module.pieceIndex;
  if (kind === 'text') return module.digest;
  if (kind === 'body') return bodies.has(key) ? keyOf(bodies.get(key)!) : ABSENT;

  const [label, name] = key.split(' ');
  const section = sections.get(label!);
  if (!section) return ABSENT;
  const keysOf = (isWanted: (piece: Piece) => boolean): Digest[] =>
    section.pieces.filter((piece) => piece.kind !== 'body' && isWanted(piece)).map(keyOf);
  const scope = module.bound.scopeInside(section.node);
  switch (kind) {
    case 'name':
      return digestOfName(module, section, scope, name!);
    case 'names':
      return digestOf([...scope.symbols.keys()].join());
    case 'flow':
      return digestOfAll(keysOf(bearsOnFlow));
    case 'exports':
      return digestOfAll(keysOf(({ start, end }) => module.text.slice(start, end).includes('__all__')));
    case 'section': {
      // A body may declare one of the module's names with `global`.
      const declarations = [...scope.symbols.values()].flatMap((symbol) => symbol.declarations);
      const distant = declarations.filter((each) => each.scope.flow !== scope.flow);
      return digestOfAll([...keysOf(() => true), ...distant.map(({ node }) => keyAround(module, node))]);
    }
  }
}

/** All that declares, assigns or narrows a name. */
function digestOfName(module: Module, section: Section, scope: Scope, name: string): Digest {
  const keys = section.piecesNamed(name).map(keyOf);
  const symbols = [scope.symbols.get(name), scope.sideSymbols?.get(name)];
  const place = scope.places.get(name);
  if (keys.length === 0 && !symbols[0] && !symbols[1] && !place) return ABSENT;
  for (const symbol of symbols) {
    for (const { node } of symbol?.declarations ?? []) keys.push(keyAround(module, node));
    keys.push(ABSENT);
  }
  const addPlace = ({ writes, tests, children }: Place): void => {
    for (const points of [writes, tests]) for (const { node } of points) keys.push(keyAround(module, node));
    for (const child of children?.values() ?? []) addPlace(child);
  };
  if (place) addPlace(place);
  return digestOfAll(keys);
}

function keyAround({ pieces }: Module, node: Node): Digest {
  const piece = pieceAt(pieces, node.start)!;
  return node.kind === 'ImportAlias' && piece.kind !== 'body' ? piece.section.keyOfAlias(piece, node) : keyOf(piece);
}

/** `logger = get_logger()` is a name's, but the call may never return. */
function bearsOnFlow({ name, node }: Piece): boolean {
  if (name === undefined) return !isImport(node);
  const value = node.kind === 'Assign' || node.kind === 'AnnotatedAssign' ? node.value : undefined;
  return value?.kind === 'Call' || value?.kind === 'Await';
}

function isImport(node: Statement): node is Extract<Statement, { kind: 'Import' | 'ImportFrom' }> {
  return node.kind === 'Import' || node.kind === 'ImportFrom';
}

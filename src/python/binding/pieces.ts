/**
 * A file cut into the pieces that can change apart: the statements of the module and of its classes, and the bodies of
 * the functions among them. Each has a key, which is the same wherever an edit to other pieces moves it.
 */
import { type Digest, digestOf, digestOfAll } from '../syntax/digest.js';
import type { ParsedFile } from '../syntax/parse.js';
import type * as tree from '../syntax/tree.js';
import { blocksOf } from '../syntax/walk.js';
import { isStaticallyTested } from './static-tests.js';

export interface Piece extends tree.Span {
  /** A `statement` that defines something ends with its header. A `head` opens one block of `if`, `try` and the like. */
  readonly kind: 'statement' | 'head' | 'body';
  readonly node: tree.Statement;
  readonly section: Section;
  readonly index: number;
  /** The one name that the statement defines, if that is all it binds. */
  readonly name: string | undefined;
  /** Of a definition and its body: `Shop.order`, or `Shop.order#1` for the second of that name. */
  readonly label: string;
  /** How many heads and jumps of its section come before it, which tells the paths that lead to it. */
  readonly stretch: number;
}

/** The code of the module, or of a class that lies in no function. It is cut when it is first asked for. */
export class Section {
  readonly pieces: Piece[] = [];
  readonly label: string;
  /** What decides the paths through it: its heads and jumps, in order. */
  #turns: string[] = [];
  #keys: Digest[] | undefined;
  #byName: Map<string, Piece[]> | undefined;
  readonly #classes = new Map<Piece, Section>();
  readonly #definitions = new Map<string, number>();

  constructor(
    readonly file: ParsedFile,
    readonly node: tree.Module | tree.ClassDef,
    readonly header?: Piece,
  ) {
    this.label = header?.label ?? '';
    this.#cut(node.kind === 'Module' ? node.statements : node.body.statements);
  }

  get turns(): readonly string[] {
    return this.#turns;
  }

  /** It covers the piece's text, and all that gives that text its meaning short of looking up a name. */
  keyOf({ index }: Piece): Digest {
    this.#keys ??= this.#makeKeys();
    return this.#keys[index]!;
  }

  /** Like a key, for one name of an import statement, so that the others may come and go. */
  keyOfAlias({ node, stretch }: Piece, alias: tree.ImportAlias): Digest {
    const { text } = this.file;
    const source = node.kind === 'ImportFrom' ? text.slice(node.module.start, node.module.end) : '';
    return digestOf(text, alias.start, alias.end, digestOf(`${this.label} ${stretch} from ${source}`));
  }

  piecesNamed(name: string): readonly Piece[] {
    if (!this.#byName) {
      this.#byName = new Map();
      for (const piece of this.pieces) {
        if (piece.name !== undefined && !this.#byName.get(piece.name)?.push(piece))
          this.#byName.set(piece.name, [piece]);
      }
    }
    return this.#byName.get(name) ?? [];
  }

  /** The section that a class's header opens. */
  inside(header: Piece): Section {
    let section = this.#classes.get(header);
    if (!section) {
      section = new Section(this.file, header.node as tree.ClassDef, header);
      this.#classes.set(header, section);
    }
    return section;
  }

  /** The last of its own pieces that starts at or before `offset`. */
  ownPieceAt(offset: number): Piece | undefined {
    let [low, high] = [0, this.pieces.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (this.pieces[middle]!.start <= offset) low = middle + 1;
      else high = middle;
    }
    return this.pieces[low - 1];
  }

  #cut(statements: readonly tree.Statement[]): void {
    const { text } = this.file;
    for (const node of statements) {
      if (node.kind === 'FunctionDef' || node.kind === 'ClassDef') {
        this.#cutDefinition(node);
        continue;
      }
      const blocks = blocksOf(node);
      if (blocks.length === 0 && node.kind !== 'Match') {
        this.#add('statement', node, node.start, this.#withTypeComment(node.end), nameDefinedBy(node));
        if (isTurn(node)) this.#turns.push(text.slice(node.start, node.end));
        continue;
      }
      let start = node.start;
      for (const block of [...blocks.filter((each) => each.length > 0), []]) {
        // The last head is empty, unless a broken clause ends the statement. It marks where the paths meet again.
        const end = block[0]?.start ?? Math.max(start, node.end);
        this.#add('head', node, start, end);
        this.#turns.push(`{${text.slice(start, end)}`);
        this.#cut(block);
        start = Math.max(end, this.pieces.at(-1)!.end, block.at(-1)?.end ?? 0);
      }
    }
  }

  #cutDefinition(node: tree.FunctionDef | tree.ClassDef): void {
    const { name } = node.name;
    const earlier = this.#definitions.get(name) ?? 0;
    this.#definitions.set(name, earlier + 1);
    const label = `${this.header ? `${this.label}.` : ''}${name || '?'}${earlier > 0 ? `#${earlier}` : ''}`;
    const end = this.#endOfHeader(node);
    this.#add('statement', node, node.start, end, name, label);
    if (node.kind === 'FunctionDef') this.#add('body', node, end, this.#withTypeComment(node.end), undefined, label);
  }

  #add(kind: Piece['kind'], node: tree.Statement, start: number, end: number, name?: string, label = ''): void {
    const { pieces } = this;
    pieces.push({
      kind,
      node,
      start,
      end,
      section: this,
      index: pieces.length,
      name,
      label,
      stretch: this.#turns.length,
    });
  }

  /** The comments above a body's first statement are the body's, unless one may give the function's type. */
  #endOfHeader({ name, body }: tree.FunctionDef | tree.ClassDef): number {
    const { text, source } = this.file;
    let end = body.start;
    while (!source.hasTypeComments) {
      const lineBreak = text.lastIndexOf('\n', end - 1);
      if (lineBreak < name.end || !/^[ \t]*(?:#[^\r]*)?\r?$/.test(text.slice(lineBreak + 1, end))) break;
      end = lineBreak;
    }
    return end;
  }

  #withTypeComment(end: number): number {
    if (!this.file.source.hasTypeComments) return end;
    TRAILING_COMMENT.lastIndex = end;
    return TRAILING_COMMENT.test(this.file.text) ? TRAILING_COMMENT.lastIndex : end;
  }

  #makeKeys(): Digest[] {
    const around = this.header ? digestOf(this.label, 0, this.label.length, this.header.section.keyOf(this.header)) : 0;
    const keys: Digest[] = [];
    const repeats = new Map<Digest, number>();
    for (const piece of this.pieces) {
      const { kind, start, end, stretch } = piece;
      const key =
        kind === 'body' ? this.#keyOfBody(piece, keys.at(-1)!) : digestOf(this.file.text, start, end, around + stretch);
      const earlier = repeats.get(key) ?? 0;
      repeats.set(key, earlier + 1);
      keys.push(earlier === 0 ? key : digestOf(`${key} ${earlier}`));
    }
    return keys;
  }

  #keyOfBody({ node, start, end }: Piece, header: Digest): Digest {
    const { text } = this.file;
    const { body } = node as tree.FunctionDef;
    const first = Math.max(start, Math.min(body.start, end));
    body.digest ??= digestOf(text, first, end);
    return digestOfAll([digestOf(text, start, first, header), body.digest]);
  }
}

const TRAILING_COMMENT = /[ \t\f;]*#[^\r\n]*/y;

export function keyOf(piece: Piece): Digest {
  return piece.section.keyOf(piece);
}

/** The piece that holds an offset; for one between pieces, the piece before it. */
export function pieceAt(section: Section, offset: number): Piece | undefined {
  const piece = section.ownPieceAt(offset);
  const isInClass = piece?.node.kind === 'ClassDef' && offset >= piece.end;
  return (isInClass && pieceAt(section.inside(piece), offset)) || piece;
}

/** The piece that is a function's body, or that holds the function. */
export function bodyPieceOf(top: Section, node: tree.FunctionDef): Piece {
  const piece = pieceAt(top, node.start)!;
  return piece.node === node ? piece.section.pieces[piece.index + 1]! : piece;
}

/** The section and all within it, outer ones first. */
export function sectionsIn(top: Section): Section[] {
  const sections = [top];
  for (const section of sections)
    for (const piece of section.pieces) if (piece.node.kind === 'ClassDef') sections.push(section.inside(piece));
  return sections;
}

function nameDefinedBy(node: tree.Statement): string | undefined {
  if (node.kind === 'TypeAlias') return node.name.name;
  const isSingle = node.kind === 'AnnotatedAssign' || (node.kind === 'Assign' && node.targets.length === 1);
  const target = isSingle ? (node.kind === 'Assign' ? node.targets[0] : node.target) : undefined;
  return target?.kind === 'Name' ? target.name : undefined;
}

/** Whether a simple statement bears on code that names nothing that it binds. */
function isTurn(node: tree.Statement): boolean {
  switch (node.kind) {
    case 'ImportFrom':
      return node.isWildcard || node.module.parts[0]?.name === '__future__';
    case 'Import':
      return node.aliases.some(
        ({ parts, asName }) => asName && [asName, ...parts].some(({ name }) => isStaticallyTested(name)),
      );
    default:
      return /^(?:Raise|Assert|Return|Break|Continue|Global|Nonlocal)$/.test(node.kind);
  }
}

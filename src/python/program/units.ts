/**
 * The units of one module, and which of them each thing in it belongs to. A library has none: it is one with all others.
 *
 * | Kind      | What it stands for                                                          |
 * | --------- | --------------------------------------------------------------------------- |
 * | `name`    | A name of the module or a class, present or not, with all that defines it   |
 * | `body`    | The body of a function that lies in no other                                |
 * | `flow`    | The other statements of the module or a class, and which of them can run    |
 * | `names`   | Which names the module or a class has                                       |
 * | `section` | All of the module or a class, but for the bodies                            |
 * | `exports` | The statements that build `__all__`                                         |
 * | `text`    | The whole file, for what depends on where things lie                        |
 *
 * These are the parts of the file, and `digests.ts` tells whether one has changed. Other kinds hold only what is derived.
 */

import type { FlowPoint } from '../binding/flow.js';
import type { Observer } from '../binding/observer.js';
import { bodyPieceOf, type Piece, pieceAt, type Section } from '../binding/pieces.js';
import type { Scope } from '../binding/scope.js';
import { isSectionScope } from '../binding/scope.js';
import { IdTable } from '../syntax/id-table.js';
import type { FunctionDef } from '../syntax/tree.js';
import type { FileUnits, Graph, Unit } from './graph.js';
import type { Module } from './module.js';

const PART_KINDS = ['name', 'body', 'flow', 'names', 'section', 'exports', 'text'] as const;
export type PartKind = (typeof PART_KINDS)[number];

export function isPartKind(kind: string): kind is PartKind {
  return (PART_KINDS as readonly string[]).includes(kind);
}

export function kindAndKeyOf({ name }: Unit): [kind: string, key: string] {
  const colon = name.indexOf(':');
  return [name.slice(0, colon), name.slice(colon + 1)];
}

/** It holds on to pieces and scopes, so it lasts for one text. */
export class ModuleUnits implements Observer {
  readonly #byScope = new IdTable<Map<string, Unit>>();
  readonly #byPiece = new Map<Piece, Unit>();
  /** Questions about one piece come many at a time. */
  #latest: Piece | undefined;
  #latestUnit: Unit | undefined;

  constructor(
    private readonly graph: Graph,
    private readonly module: Module,
    readonly file: FileUnits,
  ) {}

  /** A unit of any kind but those of the table, to hold memos or results. */
  derived(kind: string, key: string): Unit {
    const name = `${kind}:${key}`;
    return this.file.find(name) ?? this.file.add(name);
  }

  part(kind: PartKind, key = ''): Unit {
    if (this.module.isLibrary) return this.graph.libraries;
    const unit = this.derived(kind, key);
    if (unit.digest === undefined) this.graph.undigestedUnits.add(unit);
    return unit;
  }

  /** The unit of the code at an offset. */
  at(offset: number): Unit {
    if (this.module.isLibrary) return this.graph.libraries;
    const piece = this.#pieceAt(offset);
    this.#latestUnit ??= piece ? this.ofPiece(piece) : this.part('flow');
    return this.#latestUnit;
  }

  ofPiece(piece: Piece): Unit {
    let unit = this.#byPiece.get(piece);
    if (!unit) {
      const { kind, label, name, section } = piece;
      if (kind === 'body') unit = this.part('body', label);
      else unit = name === undefined ? this.part('flow', section.label) : this.part('name', `${section.label} ${name}`);
      this.#byPiece.set(piece, unit);
    }
    return unit;
  }

  ofBody(node: FunctionDef): Unit {
    if (this.module.isLibrary) return this.graph.libraries;
    const piece = this.#pieceAt(node.end - 1);
    return this.ofPiece(piece?.kind === 'body' ? piece : bodyPieceOf(this.module.pieces, node));
  }

  /** The unit of a name in any scope. */
  ofName(scope: Scope, name: string): Unit {
    let units = this.#byScope.get(scope.id);
    if (!units) {
      if (!isSectionScope(scope))
        return scope.kind === 'function' ? this.ofBody(scope.node as FunctionDef) : this.at(scope.node.start);
      units = new Map();
      this.#byScope.set(scope.id, units);
    }
    let unit = units.get(name);
    if (!unit) {
      unit = this.part('name', `${this.sectionOf(scope).label} ${name}`);
      units.set(name, unit);
    }
    return unit;
  }

  /** The unit that tells whether a point can be reached and passed. */
  ofFlowAt({ node }: FlowPoint): Unit {
    if (this.module.isLibrary) return this.graph.libraries;
    // A function's flow begins with its parameters, which lie in its header.
    const holder = node.kind === 'Parameter' ? node.parent : undefined;
    if (holder?.kind === 'FunctionDef') return this.ofBody(holder);
    const piece = this.#pieceAt(node.start);
    return piece?.kind === 'body' ? this.at(node.start) : this.part('flow', piece?.section.label);
  }

  sectionOf({ kind, node }: Scope): Section {
    const top = this.module.pieces;
    if (kind === 'module') return top;
    const header = pieceAt(top, node.start)!;
    return header.section.inside(header);
  }

  readName(scope: Scope, name: string): void {
    this.graph.read(this.ofName(scope, name));
  }

  readNames(scope: Scope): void {
    this.graph.read(this.part('names', this.sectionOf(scope).label));
  }

  readEverything(scope: Scope): void {
    if (!this.module.isLibrary && isSectionScope(scope))
      this.graph.read(this.part('section', this.sectionOf(scope).label));
  }

  readBody(node: FunctionDef): void {
    this.graph.read(this.ofBody(node));
  }

  readDunderAll(): void {
    this.graph.read(this.part('exports'));
  }

  readText(): void {
    this.graph.read(this.part('text'));
  }

  #pieceAt(offset: number): Piece | undefined {
    const latest = this.#latest;
    if (latest && latest.start <= offset && offset < latest.end) return latest;
    this.#latest = pieceAt(this.module.pieces, offset);
    this.#latestUnit = undefined;
    return this.#latest;
  }
}

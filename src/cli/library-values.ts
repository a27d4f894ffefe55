// The library's values as JSON for the Python package. A type is sent once, and is its number from then on.

import type { Location, Project, Type } from '../api/index.js';
import { TypeObject } from '../api/type-objects.js';
import { countBelow } from './places.js';

/** Lines count from 1. Columns and offsets count code points, as Python's strings do. */
type Point = readonly [line: number, column: number, offset: number];

export class LibraryValues {
  readonly #project: Pick<Project, 'textOf'>;
  readonly #types: Type[] = [];
  readonly #numbers = new Map<Type, number>();
  /** For each file, the offsets of the characters that take two UTF-16 units. */
  readonly #pairs = new Map<string, readonly number[]>();

  constructor(project: Pick<Project, 'textOf'>) {
    this.#project = project;
  }

  /** An argument that is a type comes as `{ type: number }`, and one that is left out as null. */
  decodeArguments(args: readonly unknown[]): unknown[] {
    return args.map((arg) => (arg instanceof Object && 'type' in arg ? this.typeOf(arg) : (arg ?? undefined)));
  }

  typeOf(reference: unknown): Type {
    return this.#types[(reference as { type: number }).type]!;
  }

  /** `types` describes those that are new, in the order of their numbers. */
  encodeReply(value: unknown): { result: unknown; types: unknown[] } {
    const firstNew = this.#types.length;
    const result = this.#encode(value);
    const types = [];
    // Describing one may number more.
    for (let number = firstNew; number < this.#types.length; number++)
      types.push(this.#encode({ ...this.#types[number] }));
    return { result, types };
  }

  #encode(value: unknown): unknown {
    if (typeof value !== 'object' || value === null) return value ?? null;
    if (value instanceof TypeObject) return this.#numberOf(value);
    if (Array.isArray(value)) return value.map((item) => this.#encode(item));
    if (isLocation(value)) return [value.path, this.#pointOf(value, 'start'), this.#pointOf(value, 'end')];
    return Object.fromEntries(Object.entries(value).map(([name, part]) => [name, this.#encode(part)]));
  }

  #numberOf(type: Type): number {
    if (!this.#numbers.has(type)) this.#numbers.set(type, this.#types.push(type) - 1);
    return this.#numbers.get(type)!;
  }

  #pointOf(location: Location, side: 'start' | 'end'): Point {
    const { line, character, offset } = location[side];
    // A module is declared at its start, and may have no text.
    const pairs = offset > 0 ? this.#pairsIn(location.path) : [];
    const inCodePoints = (units: number): number => units - countBelow(pairs, units);
    return [line + 1, inCodePoints(offset) - inCodePoints(offset - character), inCodePoints(offset)];
  }

  #pairsIn(path: string): readonly number[] {
    let pairs = this.#pairs.get(path);
    if (!pairs) {
      pairs = Array.from(this.#project.textOf(path).matchAll(/[\ud800-\udbff][\udc00-\udfff]/g), ({ index }) => index);
      this.#pairs.set(path, pairs);
    }
    return pairs;
  }
}

function isLocation(value: object): value is Location {
  return 'path' in value && 'start' in value && 'end' in value;
}

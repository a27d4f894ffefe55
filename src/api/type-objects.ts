/** The engine's types as the library's frozen objects, and the way back. */

import type { TypeData } from '../python/inspect/data.js';
import type { SymbolId } from '../python/inspect/symbol-id.js';
import { idOfType } from '../python/inspect/type-data.js';
import { TypeGraph } from '../python/inspect/type-graph.js';
import type { Engine } from '../python/program/engine.js';
import type { Module } from '../python/program/module.js';
import type { Span } from '../python/syntax/tree.js';
import type { Type as EngineType } from '../python/types/type.js';
import { invalid } from './arguments.js';
import { TypewellError } from './error.js';
import type { Location, Type } from './model.js';

export interface Origin {
  readonly engine: Engine;
  readonly type: EngineType;
}

export function locationOf({ path, file: { lines } }: Module, { start, end }: Span): Location {
  const pointAt = (offset: number): Location['start'] => {
    const { line, character } = lines.positionAt(offset);
    return { line, character, offset };
  };
  return { path, start: pointAt(start), end: pointAt(end) };
}

/** The types of one project between two of its changes. */
export class TypeObjects extends TypeGraph<Type, Location> {
  /** An engine that has shed its types has a new table, in which the old ones mean nothing. */
  readonly #origins = new Map<Type, Origin & { readonly table: Engine['types'] }>();
  readonly #docstringAt: (id: SymbolId) => string | undefined;

  constructor(docstringAt: (id: SymbolId) => string | undefined) {
    super(locationOf);
    this.#docstringAt = docstringAt;
  }

  originOf(type: Type): Origin {
    if (!(type instanceof TypeObject)) throw invalid('expected a type that the project gave');
    const origin = this.#origins.get(type);
    if (origin && origin.table === origin.engine.types) return origin;
    const message = `the type ${type} is from another project, or from before a change to this one: ask for it again`;
    throw new TypewellError('staleType', message);
  }

  protected reserve(engine: Engine, type: EngineType): Type {
    // By name, so that it can still be read after a change.
    const id = idOfType(engine, type);
    const object = new TypeObject(() => id && this.#docstringAt(id));
    this.#origins.set(object, { engine, type, table: engine.types });
    return object;
  }

  protected fill(object: Type, data: TypeData<Type, Location>): void {
    for (const part of Object.values(data)) if (Array.isArray(part)) Object.freeze(part);
    Object.freeze(Object.assign(object, data));
  }
}

export class TypeObject implements Type {
  declare readonly kind: Type['kind'];
  declare readonly text: string;
  readonly #findDocstring: () => string | undefined;

  constructor(findDocstring: () => string | undefined) {
    this.#findDocstring = findDocstring;
  }

  get docstring(): string | undefined {
    return this.#findDocstring();
  }

  toString(): string {
    return this.text;
  }

  toJSON(): string {
    return this.text;
  }
}

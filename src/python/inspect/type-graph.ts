/** Types that refer to one another, each described once. */

import type { Engine } from '../program/engine.js';
import type { Type } from '../types/type.js';
import type { TypeData } from './data.js';
import type { Encoding, Locate } from './encoding.js';
import { describeType } from './type-data.js';

/** Describes each type that is referred to once, with all that it refers to in turn. */
export abstract class TypeGraph<Ref, Place> implements Encoding<Ref, Place> {
  readonly #refs = new Map<Type, Ref>();
  readonly #waiting: { readonly engine: Engine; readonly type: Type; readonly ref: Ref }[] = [];
  #isDescribing = false;

  constructor(readonly locate: Locate<Place>) {}

  refer(engine: Engine, type: Type): Ref {
    let ref = this.#refs.get(type);
    if (ref === undefined) {
      ref = this.reserve(engine, type, this.#refs.size);
      this.#refs.set(type, ref);
      this.#waiting.push({ engine, type, ref });
    }
    if (!this.#isDescribing && this.#waiting.length > 0) this.#describeWaiting();
    return ref;
  }

  /** Types can refer to themselves, so a reference is made before its description. */
  protected abstract reserve(engine: Engine, type: Type, index: number): Ref;
  protected abstract fill(ref: Ref, data: TypeData<Ref, Place>): void;

  /** If the engine pauses here, the next reference takes the work up again. */
  #describeWaiting(): void {
    let done = 0;
    this.#isDescribing = true;
    try {
      for (const { engine, type, ref } of this.#waiting) {
        this.fill(ref, describeType(engine, type, this));
        done++;
      }
    } finally {
      this.#waiting.splice(0, done);
      this.#isDescribing = false;
    }
  }
}

/** Types as indexes into `types`, for JSON. */
export class TypeList<Place> extends TypeGraph<number, Place> {
  readonly types: TypeData<number, Place>[] = [];
  /** The type that each of `types` describes. */
  readonly originals: Type[] = [];

  protected reserve(_engine: Engine, type: Type, index: number): number {
    this.originals[index] = type;
    return index;
  }

  protected fill(index: number, data: TypeData<number, Place>): void {
    this.types[index] = data;
  }
}

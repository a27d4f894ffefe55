/** The type variables that one call solves for, with what is known of each so far. */

import { remember } from '../../program/cache.js';
import type { Engine } from '../../program/engine.js';
import { typeVar } from '../../types/construct.js';
import { substitute, substitutionOf } from '../../types/substitute.js';
import type { FunctionType, Type, TypeVariable, TypeVarType } from '../../types/type.js';
import { NO_TYPES } from '../../types/type-table.js';

export interface Bounds {
  readonly variable: TypeVarType;
  /** The variable that this one is a fresh copy of. */
  readonly original: TypeVarType;
  /** It belongs to a generic function that was passed as an argument. */
  readonly isBorrowed: boolean;
  /** The join of all that was assigned to it. */
  readonly lower: Type | undefined;
  /** The same without inferred literals, which is preferred wherever it fits. */
  readonly widened: Type | undefined;
  /** All that it was assigned to, other variables included. */
  readonly uppers: readonly Type[];
  /** The variables that were assigned to it. */
  readonly below: readonly TypeVarType[];
}

export class Solver {
  readonly #bounds = new Map<TypeVariable, Bounds>();
  readonly #trail: { readonly variable: TypeVariable; readonly before: Bounds | undefined }[] = [];
  /** The pairs whose demands are already among the bounds, each with the length that the trail then had. */
  readonly #related: { readonly source: Type; readonly target: Type; readonly mark: number }[] = [];

  constructor(readonly engine: Engine) {}

  get all(): Iterable<Bounds> {
    return this.#bounds.values();
  }

  /** Undefined unless the type is a variable that is being solved. */
  boundsOf(type: Type): Bounds | undefined {
    return type.kind === 'typeVar' && !type.detail ? this.#bounds.get(type.of) : undefined;
  }

  update(variable: TypeVarType, change: Partial<Bounds>): void {
    this.#set({ ...this.#bounds.get(variable.of)!, ...change });
  }

  /** Starts solving for copies of the variables, so that a recursive call is not confused with its caller. */
  introduce(originals: readonly TypeVarType[], role: 'own' | 'borrowed'): TypeVarType[] {
    const isBorrowed = role === 'borrowed';
    return originals.map((original) => {
      let variable = original;
      for (let generation = 1; variable === original || this.#bounds.has(variable.of); generation++) {
        variable = typeVar(this.engine, { ...original.of, generation });
      }
      this.#set({
        variable,
        original,
        isBorrowed,
        lower: undefined,
        widened: undefined,
        uppers: NO_TYPES,
        below: NO_TYPES,
      });
      return variable;
    });
  }

  /** The function in terms of fresh variables, which are then being solved. */
  instantiate(generic: FunctionType, role: 'own' | 'borrowed'): FunctionType {
    const { typeParameters } = generic.of;
    if (typeParameters.length === 0) return generic;
    const isFirst = this.#bounds.size === 0;
    const fresh = this.introduce(typeParameters, role);
    const rename = (): FunctionType =>
      substitute(this.engine, generic, substitutionOf(typeParameters, fresh)) as FunctionType;
    return isFirst ? remember(this.engine, 'fresh', generic, '', rename) : rename();
  }

  hasRelated(source: Type, target: Type): boolean {
    return this.#related.some((pair) => pair.source === source && pair.target === target);
  }

  noteRelated(source: Type, target: Type): void {
    this.#related.push({ source, target, mark: this.#trail.length });
  }

  mark(): number {
    return this.#trail.length;
  }

  rollBack(mark: number): void {
    while (this.#related.length > 0 && this.#related.at(-1)!.mark > mark) this.#related.pop();
    while (this.#trail.length > mark) {
      const { variable, before } = this.#trail.pop()!;
      if (before) this.#bounds.set(variable, before);
      else this.#bounds.delete(variable);
    }
  }

  #set(bounds: Bounds): void {
    const variable = bounds.variable.of;
    this.#trail.push({ variable, before: this.#bounds.get(variable) });
    this.#bounds.set(variable, bounds);
  }
}

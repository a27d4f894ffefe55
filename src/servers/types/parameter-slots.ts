// TSP sends no parameter names: a client parses the declaration and lays the types over it by position.
import type { FunctionDef } from '../../python/syntax/tree.js';
import { hasTrait, type Parameter, type Signature, Trait } from '../../python/types/signature.js';
import type { Type } from '../../python/types/type.js';

/** The slot of a `/` or of a bare `*` is undefined. */
export type Slot = (Pick<Parameter, 'isUnpacked' | 'defaultType'> & { readonly type: Type }) | undefined;

/** A signature's parameters in the layout of a `def`, or undefined if that `def` does not describe them. */
export function slotsOf(signature: Signature, { parameters: written }: FunctionDef): Slot[] | undefined {
  if (hasTrait(signature, Trait.Synthesized | Trait.ParametersOnly)) return undefined;
  const { parameters, paramSpec, boundTo } = signature;
  const described = paramSpec ? written.length - 2 : written.length;
  const dropped = described - parameters.length;
  if (dropped !== 0 && !(dropped === 1 && boundTo)) return undefined;

  const slots: Slot[] = [];
  for (const [index, { name, form }] of written.entries()) {
    const previous = written[index - 1]?.form;
    if (form === 'keywordOnly' && previous !== 'keywordOnly' && previous !== 'variadic') slots.push(undefined);
    if (index >= described) slots.push({ type: paramSpec!, isUnpacked: false, defaultType: undefined });
    else if (index >= dropped) {
      const parameter = parameters[index - dropped]!;
      if (parameter.name !== name.name) return undefined;
      slots.push(parameter);
    }
    if (form === 'positionalOnly' && written[index + 1]?.form !== 'positionalOnly') slots.push(undefined);
  }
  return slots;
}

/** A signature's parameters, sorted by how arguments reach them. */

import type { Engine } from '../../program/engine.js';
import { isPositional, type Layout, type Parameter, parameter, type Signature } from '../../types/signature.js';
import { typedDictOf } from '../typed-dicts/shape.js';

export function layoutOf(engine: Engine, signature: Signature): Layout {
  if (signature.layout) return signature.layout;
  const layout = layOut(engine, signature);
  // An edit can change a TypedDict's items.
  if (!layout.hasUnpackedKeywords) signature.layout = layout;
  return layout;
}

function layOut(engine: Engine, { parameters }: Signature): Layout {
  const positional: Parameter[] = [];
  const keywordOnly: Parameter[] = [];
  let variadic: Parameter | undefined;
  let keywords: Parameter | undefined;
  for (const one of parameters) {
    if (isPositional(one)) positional.push(one);
    else if (one.form === 'variadic') variadic = one;
    else if (one.form === 'keywordOnly') keywordOnly.push(one);
    else keywords = one;
  }
  if (!keywords?.isUnpacked) return { positional, variadic, keywordOnly, keywords, hasUnpackedKeywords: false };

  const typedDict = keywords.type.kind === 'instance' ? typedDictOf(engine, keywords.type) : undefined;
  for (const [name, { type, isRequired }] of typedDict?.items ?? []) {
    keywordOnly.push(parameter('keywordOnly', name, type, isRequired ? undefined : engine.types.any));
  }
  const extra = typedDict ? typedDict.extraItems?.type : engine.types.unknown;
  keywords = extra && extra.kind !== 'never' ? parameter('keywords', keywords.name, extra) : undefined;
  return { positional, variadic, keywordOnly, keywords, hasUnpackedKeywords: true };
}

/** The parameter that a keyword of this name reaches, short of `**kwargs`. */
export function parameterNamed({ positional, keywordOnly }: Layout, name: string): Parameter | undefined {
  return (
    positional.find((one) => one.name === name && one.form === 'standard') ??
    keywordOnly.find((one) => one.name === name)
  );
}

export function describeParameter({ name }: Parameter, position: number): string {
  return name ? `parameter "${name}"` : `parameter ${position + 1}`;
}

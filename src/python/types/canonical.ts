import { functionOf } from './construct.js';
import type { Type } from './type.js';
import type { HasTypes } from './type-table.js';

/**
 * The one spelling shared by all spellings of a type: no alias, no origin, union members in a fixed order.
 * It is for comparing only, since that order depends on history.
 */
export function canonicalOf(owner: HasTypes, type: Type): Type {
  type.canonical ??= makeCanonical(owner, type);
  return type.canonical;
}

function makeCanonical(owner: HasTypes, type: Type): Type {
  const { types } = owner;
  const canonical = (inner: Type): Type => canonicalOf(owner, inner);
  const args = type.args.length === 0 ? type.args : type.args.map(canonical);
  switch (type.kind) {
    case 'never':
      return types.never;
    case 'unknown':
      return type.detail === 'empty' || type.detail === 'unsolved'
        ? types.unknown
        : types.intern('unknown', undefined, args, type.detail);
    case 'union': {
      const members = args.toSorted((a, b) => a.id - b.id);
      return types.intern('union', undefined, members, undefined);
    }
    case 'class':
      return types.intern('class', canonical(type.of), args, 'orSubclass');
    case 'repeated':
      return types.intern('repeated', canonical(type.of), args, undefined);
    case 'function': {
      const parameters = type.of.parameters.map((parameter) => ({ ...parameter, type: canonical(parameter.type) }));
      return functionOf(owner, {
        ...type.of,
        parameters,
        returnType: type.of.returnType && canonical(type.of.returnType),
      });
    }
    default:
      return types.intern(type.kind, type.of, args, type.detail, undefined, type.carries && canonical(type.carries));
  }
}

// Checks payloads against the protocol's model. Unknown fields pass, and null counts as an absent optional field.
// Every query passes through here. The JSON Schema library takes 15 times as long, and would delay the first answer.
import { BUILT_IN_NAMES, DeclarationCategory, DeclarationKind, type Type, TypeKind, Variance } from './protocol.js';

/** Says what is wrong with a value, starting with the path to the fault, or gives undefined. */
export type Rule = (value: unknown) => string | undefined;

/** What keeps `value` from being a well-formed `Type`, or undefined if nothing does. */
export function faultInType(value: unknown): string | undefined {
  const fault = type(value);
  return fault ? `type${fault}` : faultInIds(value as Type);
}

/** What keeps `value` from fitting the params of a request or notification, or undefined if nothing does. */
export function faultInParams(rule: Rule, value: unknown): string | undefined {
  const fault = rule(value);
  return fault && `params${fault}`;
}

function is(wanted: string, test: (value: unknown) => boolean): Rule {
  // The value itself is left out of the message: it may be a secret.
  return (value) => (test(value) ? undefined : value === undefined ? ' is missing' : ` must be ${wanted}`);
}

function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

export const string = is('a string', (value) => typeof value === 'string');
export const boolean = is('a boolean', (value) => typeof value === 'boolean');
export const integer = is('an integer', Number.isInteger);
export const count = is('an integer, 0 or more', (value) => Number.isInteger(value) && (value as number) >= 0);
export const uri = is('a URI', (value) => typeof value === 'string' && /^[a-z][a-z\d+.-]+:/i.test(value));
const object = is('an object', isObject);
const array = is('an array', Array.isArray);

export function oneOf(values: readonly unknown[]): Rule {
  return is(`one of ${values.join(', ')}`, (value) => values.includes(value));
}

export function optional(rule: Rule): Rule {
  return (value) => (value === undefined || value === null ? undefined : rule(value));
}

export function list(rule: Rule): Rule {
  return (value) => {
    if (!Array.isArray(value)) return array(value);
    for (const [index, item] of value.entries()) {
      const fault = rule(item);
      if (fault) return `[${index}]${fault}`;
    }
    return undefined;
  };
}

export function record(fields: Record<string, Rule>): Rule {
  const entries = Object.entries(fields);
  return (value) => {
    if (!isObject(value)) return object(value);
    for (const [name, rule] of entries) {
      const fault = rule(value[name]);
      if (fault) return `.${name}${fault}`;
    }
    return undefined;
  };
}

const position = record({ line: count, character: count });
export const node = record({ uri, range: record({ start: position, end: position }) });

const regularDeclaration = record({
  kind: oneOf(Object.values(DeclarationKind)),
  category: oneOf(Object.values(DeclarationCategory)),
  node,
  name: optional(string),
});
const synthesizedDeclaration = record({ uri: string });

function declaration(value: unknown): string | undefined {
  const isSynthesized = isObject(value) && value.kind === DeclarationKind.Synthesized;
  return isSynthesized ? synthesizedDeclaration(value) : regularDeclaration(value);
}

function nodeOrDeclaration(value: unknown): string | undefined {
  return isObject(value) && 'kind' in value ? declaration(value) : node(value);
}

export const typeParams = record({ arg: nodeOrDeclaration, snapshot: integer });
export const searchPathsParams = record({ fromUri: uri, snapshot: integer });
export const resolveImportParams = record({
  sourceUri: uri,
  moduleDescriptor: record({ leadingDots: count, nameParts: list(string) }),
  snapshot: integer,
});
export const connectionParams = record({ type: oneOf(['open', 'close']), kind: oneOf(['ipc']), args: list(string) });
export const snapshotChangedParams = record({ old: integer, new: integer });

const types = list(type);
const enumLiteral = record({ className: string, itemName: string, itemType: type });
const sentinelLiteral = record({ className: string, classNode: node, moduleName: string });

function literalValue(value: unknown): string | undefined {
  if (typeof value === 'number' || typeof value === 'boolean' || typeof value === 'string') return undefined;
  return isObject(value) && 'classNode' in value ? sentinelLiteral(value) : enumLiteral(value);
}

const commonFields = record({
  id: integer,
  kind: oneOf(Object.values(TypeKind)),
  flags: count,
  typeAliasInfo: optional(
    record({
      name: string,
      fullName: string,
      moduleName: string,
      fileUri: string,
      scopeId: string,
      isTypeAliasType: boolean,
      typeParams: optional(types),
      typeArgs: optional(types),
      computedVariance: optional(list(oneOf(Object.values(Variance)))),
    }),
  ),
});

const fieldsByKind: Record<TypeKind, Rule> = {
  [TypeKind.BuiltIn]: record({
    name: oneOf(BUILT_IN_NAMES),
    declaration: optional(declaration),
    possibleType: optional(type),
  }),
  [TypeKind.Declared]: record({ declaration }),
  [TypeKind.Function]: record({
    declaration,
    returnType: optional(type),
    boundToType: optional(type),
    specializedTypes: optional(
      record({
        parameterTypes: types,
        parameterDefaultTypes: optional(list(optional(type))),
        returnType: optional(type),
      }),
    ),
  }),
  [TypeKind.Class]: record({ declaration, literalValue: optional(literalValue), typeArgs: optional(types) }),
  [TypeKind.Union]: record({ subTypes: types }),
  [TypeKind.Module]: record({ moduleName: string, uri: string }),
  [TypeKind.TypeVar]: record({ declaration }),
  [TypeKind.Overloaded]: record({ overloads: types, implementation: optional(type) }),
  [TypeKind.Synthesized]: record({
    stubContent: string,
    metadata: record({ module: type, primaryDefinitionOffset: count }),
  }),
  [TypeKind.TypeReference]: record({ typeReferenceId: integer }),
};

function type(value: unknown): string | undefined {
  return commonFields(value) ?? fieldsByKind[(value as Type).kind](value);
}

function faultInIds(root: Type): string | undefined {
  const parts = [...partsOf(root)];
  const ids = new Set(parts.filter((part) => part.kind !== TypeKind.TypeReference).map((part) => part.id));
  for (const part of parts) {
    if (part.kind === TypeKind.TypeReference && !ids.has(part.typeReferenceId)) {
      return `a type reference points to id ${part.typeReferenceId}, which is not in the response`;
    }
  }
  return undefined;
}

function* partsOf(value: unknown): Generator<Type> {
  if (typeof value !== 'object' || value === null) return;
  if ('id' in value && 'flags' in value) yield value as Type;
  for (const field of Object.values(value)) yield* partsOf(field);
}

// The JSON Schema of a tool's input: its TypeScript type, and its check at run time.
import type { Untyped } from '../protocol/methods.js';

/** Draft 7. Keywords and formats that are not known are ignored. */
export interface ObjectSchema {
  type: 'object';
  properties?: Record<string, Untyped>;
  required?: readonly string[];
  [keyword: string]: Untyped;
}

export type InferSchema<Schema> = Schema extends { const: infer Value }
  ? Value
  : Schema extends { enum: readonly (infer Value)[] }
    ? Value
    : Schema extends { anyOf: readonly (infer Option)[] } | { oneOf: readonly (infer Option)[] }
      ? InferSchema<Option>
      : Schema extends { type: infer Name }
        ? InferNamed<Name extends readonly (infer Each)[] ? Each : Name, Schema>
        : unknown;

type InferNamed<Name, Schema> = Name extends keyof Primitives
  ? Primitives[Name]
  : Name extends 'array'
    ? (Schema extends { items: infer Item } ? InferSchema<Item> : unknown)[]
    : Name extends 'object'
      ? Schema extends { properties: infer Properties }
        ? InferObject<Properties, Schema extends { required: readonly (infer Key)[] } ? Key : never>
        : Record<string, unknown>
      : unknown;

interface Primitives {
  string: string;
  number: number;
  integer: number;
  boolean: boolean;
  null: null;
}

type InferObject<Properties, Required> = {
  -readonly [Key in keyof Properties & Required]: InferSchema<Properties[Key]>;
} & { -readonly [Key in Exclude<keyof Properties, Required>]?: InferSchema<Properties[Key]> };

/** Resolves to the place and nature of the first violation, if there is one. Nothing is coerced or defaulted. */
export type InputCheck = (input: unknown) => Promise<string | undefined>;

/** The validator is loaded when a tool first runs, which most sessions never reach. */
export function compileSchema(schema: ObjectSchema): InputCheck {
  // The validator annotates the schema that it is given.
  const copy = asJson(schema);
  let validator: import('@cfworker/json-schema').Validator | undefined;
  return async (input) => {
    validator ??= new (await import('@cfworker/json-schema')).Validator(copy, '7');
    const { errors } = validator.validate(asJson(input));
    // Errors lead from the outside in: "a property does not match" comes before the reason why.
    const cause = errors.find(({ keyword }) => !ENCLOSING_KEYWORDS.has(keyword)) ?? errors[0];
    if (!cause) return undefined;
    const reason = cause.keyword === 'false' ? 'This property is not allowed.' : cause.error;
    return `${decodeURI(cause.instanceLocation.slice(1)) || '/'}: ${reason}`;
  };
}

const ENCLOSING_KEYWORDS = new Set([
  'properties',
  'patternProperties',
  'additionalProperties',
  'items',
  'allOf',
  '$ref',
]);

function asJson(value: unknown): Untyped {
  return JSON.parse(JSON.stringify(value) ?? 'null');
}

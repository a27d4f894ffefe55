// The JSON Schema of a tool's structured content. `reply.ts` gives every reply the same frame.
import type { ObjectSchema } from '../../runtime/features/tool-schema.js';

type Fields = NonNullable<ObjectSchema['properties']>;

export const TEXT = { type: 'string' } as const;
export const TEXTS = { type: 'array', items: TEXT } as const;
export const COUNT = { type: 'integer', minimum: 0 } as const;
export const FLAG = { type: 'boolean' } as const;

/** What a refusal offers instead. */
const CANDIDATE = { name: TEXT, kind: TEXT, location: TEXT, file: TEXT };

/** No field is required, since a refusal has only `error` and any candidates. */
export function outputOf(own: { reply: Fields; group: Fields; item?: Fields }): ObjectSchema {
  const item = { anyOf: [TEXT, { type: 'object', properties: { ...CANDIDATE, ...own.item } }] };
  return {
    type: 'object',
    properties: {
      ...own.reply,
      groups: {
        type: 'array',
        items: {
          type: 'object',
          properties: { ...own.group, items: { type: 'array', items: item } },
          required: ['items'],
        },
      },
      total: { ...COUNT, description: 'The items on all pages' },
      remaining: { ...COUNT, description: 'The items after this page' },
      nextOffset: { ...COUNT, description: 'The offset of the next page' },
      limits: { ...TEXTS, description: 'The limits of the engine that the answer met' },
      error: { ...TEXT, description: 'Why the question was turned down' },
    },
  };
}

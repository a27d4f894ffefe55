/** The budgets of calls. */
export const CallLimit = {
  /** Argument lists that the unions among one call's arguments are expanded into. */
  expansions: 1024,
  /** Members of an expected union that a generic call tries to return. */
  expectedMembers: 4,
  /** Objects whose `__call__` is another such object. */
  callChain: 8,
  /** Overloads from which a set is indexed by the literals of its first parameter. */
  indexedOverloads: 12,
  /** Fields of a `struct` format that are spelled out in its tuple. */
  unpackedFields: 256,
} as const;

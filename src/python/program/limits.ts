/** Every budget of the engine. They count steps, never time, so that answers do not depend on the machine. */
export const Limit = {
  /** Nested queries and expressions on the JavaScript stack, before the deepest query is solved on its own. */
  stackDepth: 160,
  /** A query weighs as much as this many nested expressions. */
  queryWeight: 4,
  /** Changes of one result in a cycle, after which it may only grow and loses its literals, so that it comes to rest. */
  freeRevisions: 3,
  /** Changes after which it becomes `Unknown`. */
  revisions: 6,
  /** Rounds of a whole cycle. A change needs one to cross each loop, and CPython nests at most 20. */
  rounds: 24,
  /** How deeply an inferred type may nest: `b = [b]` in a loop has no end. */
  typeDepth: 14,
  /** The same for any expression: each link of `box.wrap().wrap()` may add a level. */
  expressionTypeDepth: 256,
  /** Members of an inferred union of literals, such as the products of literal arithmetic. */
  literalMembers: 64,
  /** Elements of a tuple display that keep their own types. */
  tupleLength: 256,
  /** Trials of sub-expressions within one root expression, after which expected types are ignored. */
  trials: 20_000,
  /** Calls nested as arguments, past which the rest are evaluated from the inside out, with no expected types. */
  nestedCalls: 48,
  /** Calls deep, and characters long, for inferring a function's return from one call's arguments. */
  callSiteDepth: 2,
  callSiteBodyLength: 1200,
  /** Elements that one `*` may add to a tuple type: `B = tuple[*A, *A]` doubles at each line. */
  unpackedLength: 4096,
  /** Levels and parts of a type that are printed. Types share their parts, so a small one may have a vast text. */
  printedDepth: 100,
  printedParts: 10_000,
} as const;

/** Every budget of the engine. They count steps, never time, so that answers do not depend on the machine. */
export const Limit = {
  /** Nested queries and expressions on the JavaScript stack, before the deepest query is solved on its own. */
  stackDepth: 160,
  /** A query weighs as much as this many nested expressions. */
  queryWeight: 4,
  /** Changes of one result in a cycle, after which it may only grow, and arithmetic on literals is given up. */
  freeRevisions: 3,
  /** Changes after which a class that comes to lie deeper within itself, as in `b = [b]`, has `Unknown` there. */
  selfNesting: 2,
  /** Changes after which it becomes `Unknown`. */
  revisions: 6,
  /** Rounds of a whole cycle. A change may need one for each variable that hands it on. */
  rounds: 24,
  /** How deeply an inferred type may nest: `b = [b]` in a loop has no end. */
  typeDepth: 14,
  /** The same for any expression: each link of `box.wrap().wrap()` may add a level. */
  expressionTypeDepth: 256,
  /** Members of an inferred union of literals, such as the products of literal arithmetic. */
  literalMembers: 64,
  /** Members of an operand's union, past which an operator is tried on only one of a run of literals. */
  distinctOperands: 16,
  /** Elements of a tuple display that keep their own types. */
  tupleLength: 256,
  /** Expected types under which one sub-expression is tried. */
  trials: 256,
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

  /** Argument lists that the unions among one call's arguments are expanded into. */
  expansions: 1024,
  /** Members of an expected union that a generic call tries to return. */
  expectedMembers: 32,
  /** Objects whose `__call__` is another such object. */
  callChain: 8,
  /** Overloads from which a set is indexed by the literals of its first parameter. */
  indexedOverloads: 12,
  /** Fields of a `struct` format that are spelled out in its tuple. */
  unpackedFields: 256,

  /** Comparisons in progress inside one another. A deeper one is taken to hold. */
  relationDepth: 128,
  /** Times that one pair of classes may recur with ever larger arguments, as in `def nest(self) -> P[list[T]]`. */
  relationGrowth: 2,
  /** Combinations that a tuple of unions is expanded into. */
  tupleExpansions: 64,

  /** Links in a chain of evidence for an observed type: each assignment, argument, attribute and return is one. */
  evidenceRounds: 12,
  /** Rounds in which only the flow of values counts, before anything is guessed from how a value is used. */
  roundsBeforeGuessing: 4,
  /** Rounds for which a type must stay the same, after which no further evidence is sought for it. */
  patience: 2,
  /** Files over which the search for one type may have spread, and still go on for another round. */
  evidenceFront: 40,
  /** Files in a project, past which those of one package do not count for another that they never name. */
  smallProject: 200,
  /** The nearest files that are searched for a word, and the mentions of it that are read. */
  evidenceFiles: 64,
  mentions: 192,
  /** Calls that are read for one function. */
  callers: 32,
  /** Variables, attributes and parameters through which a function that is passed around is followed. */
  handovers: 4,
  /** Subclasses that are looked at. */
  descendants: 256,
  /** Classes in an observed union, past which they give way to a common base, and how deeply it may nest. */
  observedClasses: 4,
  observedDepth: 4,
  /** Expressions within one another, and steps back through a function's flow, for one observed type. */
  observedNesting: 12,
  observedFlow: 64,
} as const;

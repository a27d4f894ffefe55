/** The budgets of relations. A comparison that exceeds one is taken to hold. */
export const RelationLimit = {
  /** Comparisons in progress inside one another. */
  depth: 128,
  /** Times that one pair of classes may recur with ever larger arguments, as in `def nest(self) -> P[list[T]]`. */
  growth: 2,
  /** Combinations that a tuple of unions is expanded into. */
  tupleExpansions: 64,
} as const;

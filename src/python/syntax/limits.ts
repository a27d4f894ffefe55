/** What the parser refuses, with a syntax error, so that neither it nor the readers of its trees run out of stack. */

/** As in CPython. A replacement field counts as a bracket. */
export const MAX_BRACKET_DEPTH = 200;

/** As in CPython, whose 100 levels include the top one. */
export const MAX_BLOCK_DEPTH = 99;

/** As in CPython: of replacement fields inside format specifications, as in `f"{a:{b:{c}}}"`. */
export const MAX_FIELD_DEPTH = 3;

/** Of the forms that nest without brackets: unary operators, `**`, lambdas and conditional expressions. */
export const MAX_OPERATOR_DEPTH = 300;

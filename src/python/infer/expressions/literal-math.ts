/** Arithmetic on literals, so that `1 + 2` is `Literal[3]`. */

import type { Engine } from '../../program/engine.js';
import { Limit } from '../../program/limits.js';
import { Mark, noteLimit } from '../../program/marks.js';
import type { BinaryOperator, Unary } from '../../syntax/tree.js';
import { instanceOf, literalOf } from '../../types/construct.js';
import { isInstanceOf } from '../../types/predicates.js';
import type { InstanceType, Type } from '../../types/type.js';
import { membersOf, unionOf } from '../../types/union.js';
import { integerLiteral } from '../standard.js';

const LARGEST = 2n ** 128n;
const LONGEST_TEXT = 4096;

export function foldBinary(engine: Engine, operator: BinaryOperator, left: Type, right: Type): Type | undefined {
  const [lefts, rights] = [literalsIn(left), literalsIn(right)];
  if (!lefts || !rights) return undefined;
  engine.runner.marks |= Mark.arithmetic;
  if (lefts.length * rights.length > Limit.literalMembers) {
    noteLimit(engine, 'literalMembers');
    return undefined;
  }
  const results = lefts.flatMap((a) => rights.map((b) => (a.of === b.of ? fold(engine, operator, a, b) : undefined)));
  return results.every((result) => result !== undefined) ? unionOf(engine, results) : undefined;
}

export function foldUnary(
  engine: Engine,
  operator: Exclude<Unary['operator'], 'not'>,
  operand: Type,
): Type | undefined {
  const literals = literalsIn(operand);
  if (!literals?.every((literal) => isInstanceOf(literal, 'builtins.int'))) return undefined;
  engine.runner.marks |= Mark.arithmetic;
  const apply = (value: bigint): bigint => (operator === '+' ? value : operator === '-' ? -value : ~value);
  return unionOf(
    engine,
    literals.map(({ detail }) => integerLiteral(engine, apply(BigInt(detail!)))),
  );
}

function literalsIn(type: Type): readonly InstanceType[] | undefined {
  const members = membersOf(type);
  const isLiteral = (member: Type): member is InstanceType => member.kind === 'instance' && member.detail !== undefined;
  return members.length > 0 && members.every(isLiteral) ? members : undefined;
}

function fold(engine: Engine, operator: BinaryOperator, a: InstanceType, b: InstanceType): Type | undefined {
  if (isInstanceOf(a, 'builtins.int')) {
    const value = calculate(operator, BigInt(a.detail!), BigInt(b.detail!));
    if (value !== undefined && value < LARGEST && value > -LARGEST) return integerLiteral(engine, value);
    // The stubs give up on all but the smallest exponents.
    return operator === '**' && BigInt(b.detail!) >= 0n ? instanceOf(engine, a.of) : undefined;
  }
  const isText = isInstanceOf(a, 'builtins.str') || isInstanceOf(a, 'builtins.bytes');
  const text = isText && operator === '+' ? `${a.detail}${b.detail}` : undefined;
  return text !== undefined && text.length <= LONGEST_TEXT ? literalOf(engine, a.of, text) : undefined;
}

function calculate(operator: BinaryOperator, a: bigint, b: bigint): bigint | undefined {
  const isSmallPower = b >= 0n && b <= 128n;
  // Python rounds down, where JavaScript rounds toward zero.
  const remainder = b === 0n ? undefined : ((a % b) + b) % b;
  switch (operator) {
    case '+':
      return a + b;
    case '-':
      return a - b;
    case '*':
      return a * b;
    case '%':
      return remainder;
    case '//':
      return remainder === undefined ? undefined : (a - remainder) / b;
    case '**':
      return isSmallPower ? a ** b : undefined;
    case '<<':
      return isSmallPower ? a << b : undefined;
    case '>>':
      return isSmallPower ? a >> b : undefined;
    case '&':
      return a & b;
    case '|':
      return a | b;
    case '^':
      return a ^ b;
    default:
      return undefined;
  }
}

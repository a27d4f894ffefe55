import type { Engine } from '../../program/engine.js';
import type { Expression } from '../../syntax/tree.js';
import type { Type } from '../../types/type.js';
import {
  booleanLiteral,
  bytesLiteral,
  integerLiteral,
  noneType,
  standardInstance,
  stringLiteral,
} from '../standard.js';

/** The type of a constant, a signed integer included; undefined for any other expression. */
export function constantTypeOf(engine: Engine, node: Expression): Type | undefined {
  switch (node.kind) {
    case 'Number':
      return node.form === 'int'
        ? integerLiteral(engine, node.value)
        : standardInstance(engine, `builtins.${node.form}`);
    case 'String':
      return node.form === 'str' ? stringLiteral(engine, node.value) : bytesLiteral(engine, node.value);
    case 'Constant':
      if (node.value === '...') return standardInstance(engine, 'types.EllipsisType');
      return node.value === 'None' ? noneType(engine) : booleanLiteral(engine, node.value === 'True');
    case 'Unary': {
      const { operator, operand } = node;
      if (operand.kind !== 'Number' || operand.form !== 'int' || (operator !== '-' && operator !== '+'))
        return undefined;
      return integerLiteral(engine, operator === '-' ? -operand.value : operand.value);
    }
    default:
      return undefined;
  }
}

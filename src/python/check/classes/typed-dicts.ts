/** The rules of a TypedDict written as a class. A subclass must be assignable to each of its bases. */

import { headerOf } from '../../infer/classes/header.js';
import { annotatedNamesOf } from '../../infer/classes/source.js';
import { report } from '../../infer/context.js';
import { isAssignable } from '../../infer/relations/assignable.js';
import { checkTypedDictOption } from '../../infer/synthesis/factory-arguments.js';
import { itemFault } from '../../infer/typed-dicts/relations.js';
import {
  TYPED_DICT_BASE,
  type TypedDictItem,
  type TypedDictShape,
  typedDictOf,
} from '../../infer/typed-dicts/shape.js';
import { booleanOf, keywordArgument } from '../../syntax/idioms.js';
import type { Span, Statement } from '../../syntax/tree.js';
import type { CheckedClass } from './checked-class.js';

export function checkTypedDict(checked: CheckedClass): void {
  const { cx, engine, node, header } = checked;
  cx.module.units.readEverything(cx.module.bound.scopeInside(node));
  checkStatements(checked, node.body.statements);
  checkOptions(checked);
  for (const base of header.bases) {
    if (base.of.standardName === TYPED_DICT_BASE) continue;
    if (!headerOf(engine, base.of).isTypedDict) {
      report(
        cx,
        'reportGeneralTypeIssues',
        node.name,
        `A TypedDict cannot derive from ${base.of.name}, which is not one`,
      );
      continue;
    }
    const inherited = typedDictOf(engine, base)!;
    checkItems(checked, base.of.name, inherited);
    checkExtraItems(checked, base.of.name, inherited);
  }
}

function checkStatements(checked: CheckedClass, statements: readonly Statement[]): void {
  const reject = (node: Span, message: string): void => report(checked.cx, 'reportGeneralTypeIssues', node, message);
  for (const statement of statements) {
    if (checked.module.bound.isRuledOut(statement)) continue;
    if (statement.kind === 'If') {
      checkStatements(checked, [...statement.branches.flatMap((branch) => branch.statements), ...statement.otherwise]);
    } else if (statement.kind === 'AnnotatedAssign') {
      if (statement.value) reject(statement.value, 'An item of a TypedDict cannot have a value');
    } else if (!isFiller(statement)) {
      const isDefinition = statement.kind === 'FunctionDef' || statement.kind === 'ClassDef';
      reject(
        isDefinition ? (statement.decorators[0] ?? statement.name) : statement,
        'A TypedDict can hold only annotated keys',
      );
    }
  }
}

function isFiller(statement: Statement): boolean {
  if (statement.kind !== 'ExpressionStatement') return statement.kind === 'Pass';
  return statement.value.kind === 'String' || statement.value.kind === 'Constant' || statement.value.kind === 'Missing';
}

function checkOptions({ cx, node }: CheckedClass): void {
  for (const argument of node.args) if (argument.name) checkTypedDictOption(cx, argument);
  const extraItems = keywordArgument(node.args, 'extra_items');

  if (extraItems && keywordArgument(node.args, 'closed')) {
    report(cx, 'reportGeneralTypeIssues', extraItems, 'A TypedDict cannot have both "closed" and "extra_items"');
  }
}

function faultOf({ engine }: CheckedClass, item: TypedDictItem, inherited: TypedDictItem): string | undefined {
  return itemFault(item, inherited, (source, target) => isAssignable(engine, source, target));
}

function checkItems(checked: CheckedClass, baseName: string, base: TypedDictShape): void {
  const { cx, engine, node, cls, instance } = checked;
  const written = new Map(annotatedNamesOf(engine, cls).map(({ name, declaration }) => [name, declaration.node]));
  for (const [key, item] of typedDictOf(engine, instance)!.items) {
    const inherited = base.items.get(key) ?? base.extraItems;
    const fault = inherited && faultOf(checked, item, inherited);
    if (!fault) continue;
    let message = `"${key}" conflicts with the same key of ${baseName}: it ${fault}`;
    if (inherited === base.extraItems) {
      const isClosed = inherited.type.kind === 'never';
      message = isClosed
        ? `"${key}" cannot be added, since ${baseName} is closed`
        : `"${key}" conflicts with the extra items of ${baseName}: it ${fault}`;
    }
    report(cx, 'reportIncompatibleVariableOverride', written.get(key) ?? node.name, message);
  }
}

function checkExtraItems(checked: CheckedClass, baseName: string, base: TypedDictShape): void {
  const { cx, engine, node, instance } = checked;
  if (!base.extraItems) return;
  const closed = keywordArgument(node.args, 'closed');
  if (closed && booleanOf(closed) === false) {
    report(
      cx,
      'reportGeneralTypeIssues',
      closed,
      `A subclass cannot be open, since ${baseName} limits its extra items`,
    );
    return;
  }
  const fault = faultOf(checked, typedDictOf(engine, instance)!.extraItems!, base.extraItems);
  if (!fault) return;
  const at = keywordArgument(node.args, 'extra_items') ?? closed ?? node.name;
  report(
    cx,
    'reportIncompatibleVariableOverride',
    at,
    `An extra item conflicts with those of ${baseName}: it ${fault}`,
  );
}

/** What `@final` and `Final` demand of the class that has them. */

import { annotationOf } from '../../infer/annotations/annotation.js';
import { abstractMemberNames } from '../../infer/calls/abstract.js';
import { annotatedNamesOf } from '../../infer/classes/source.js';
import { storedAttributeOf } from '../../infer/classes/stored-attributes.js';
import { report } from '../../infer/context.js';
import { dataclassOptionsOf } from '../../infer/synthesis/dataclass-options.js';
import { type CheckedClass, findDecorator } from './checked-class.js';

/** A final class that is abstract can never have an instance. */
export function checkFinalClass({ cx, engine, module, node, cls, header }: CheckedClass): void {
  if (header.isProtocol || !findDecorator(engine, module, node, 'typing.final')) return;
  const names = abstractMemberNames(engine, cls).map((name) => `"${name}"`);
  if (names.length === 0) return;
  report(cx, 'reportGeneralTypeIssues', node.name, `The final class ${cls.name} must implement ${names.join(', ')}`);
}

export function checkFinalVariables({ cx, engine, module, node, cls, header }: CheckedClass): void {
  if (module.isStub || header.isProtocol || header.isNamedTuple) return;
  for (const { name, symbol, declaration, annotation, value } of annotatedNamesOf(engine, cls)) {
    const { qualifiers } = annotationOf(engine, module, annotation);
    if (!qualifiers.has('Final') || value || symbol.declarations.length > 1) continue;
    const isField = !qualifiers.has('ClassVar') && dataclassOptionsOf(engine, cls) !== undefined;
    if (isField || storedAttributeOf(engine, module, node, name)) continue;
    report(
      cx,
      'reportGeneralTypeIssues',
      declaration.node,
      `"${name}" is Final, so it needs a value here or in __init__`,
    );
  }
}

/** A class cannot combine bases whose instances are laid out differently. */
import { isSubclass } from '../../infer/classes/header.js';
import { report } from '../../infer/context.js';
import { disjointBaseOf } from '../../infer/synthesis/slots.js';
import { type CheckedClass, findDecorator } from './checked-class.js';

export function checkDisjointBases({ cx, engine, module, node, header }: CheckedClass): void {
  const mark = findDecorator(engine, module, node, 'typing.disjoint_base');
  if (mark && (header.isProtocol || header.isTypedDict)) {
    const kind = header.isProtocol ? 'protocol' : 'TypedDict';
    report(cx, 'reportGeneralTypeIssues', mark, `A ${kind} cannot be a disjoint base`);
  }
  if (header.bases.length < 2 || header.isTypedDict) return;

  const layouts = header.bases.flatMap(({ of }) => disjointBaseOf(engine, of) ?? []);
  for (const first of layouts) {
    const second = layouts.find((other) => !isSubclass(engine, first, other) && !isSubclass(engine, other, first));
    if (!second) continue;
    const message = `No class can derive from both ${first.name} and ${second.name}, which are disjoint bases`;
    report(cx, 'reportGeneralTypeIssues', node.name, message);
    return;
  }
}

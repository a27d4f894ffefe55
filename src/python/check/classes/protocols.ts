/** The rules of a protocol's definition. */
import { boundsOf, typeParametersOf } from '../../infer/annotations/type-variables.js';
import { headerOf } from '../../infer/classes/header.js';
import { classScopeOf } from '../../infer/classes/members.js';
import { report } from '../../infer/context.js';
import { inferredVarianceOf } from '../../infer/relations/variance.js';
import { type CheckedClass, nameSpanOf, storedSymbolsOf } from './checked-class.js';

export function checkProtocol(checked: CheckedClass): void {
  checkProtocolBases(checked);
  checkStoredAttributes(checked);
  checkDeclaredVariance(checked);
}

function checkProtocolBases({ cx, engine, node, header }: CheckedClass): void {
  for (const { of } of header.bases) {
    if (headerOf(engine, of).isProtocol || of.standardName === 'builtins.object') continue;
    report(cx, 'reportGeneralTypeIssues', node.name, `A protocol cannot derive from ${of.name}, which is not one`);
  }
}

function checkStoredAttributes(checked: CheckedClass): void {
  const { cx, engine, header } = checked;
  if (header.hasUnknownBase) return;
  for (const { name, declarations } of storedSymbolsOf(checked)) {
    if (!declarations[0] || header.mro.some(({ of }) => classScopeOf(engine, of)?.symbols.has(name))) continue;
    const message = `"${name}" must be declared in the body of the protocol`;
    report(cx, 'reportGeneralTypeIssues', nameSpanOf(declarations[0]), message);
  }
}

/** Since a protocol is matched by structure, any other variance than its members imply would be ignored. */
function checkDeclaredVariance({ cx, engine, node, cls, header }: CheckedClass): void {
  if (header.hasUnknownBase) return;
  for (const variable of typeParametersOf(engine, cls)) {
    const declared = boundsOf(engine, variable).variance;
    if (variable.of.form !== 'typeVar' || declared === 'inferred') continue;
    const implied = inferredVarianceOf(engine, cls, variable);
    if (implied === declared) continue;
    report(cx, 'reportGeneralTypeIssues', node.name, `${variable.of.name} should be ${implied} in this protocol`);
  }
}

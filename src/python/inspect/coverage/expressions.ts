/** How the type of each expression of a file is known. Literals, annotations and unreachable code do not count. */
import { calledSignaturesOf, computedTypeOf, isTypeExpression } from '../../infer/answers.js';
import { isReachable } from '../../infer/flow/reachability.js';
import { printType } from '../../infer/print.js';
import type { Engine } from '../../program/engine.js';
import { nodeOf } from '../../program/handles.js';
import type { Referent } from '../../program/referent.js';
import type { Node, Span } from '../../syntax/tree.js';
import { walk } from '../../syntax/walk.js';
import type { Handle } from '../../types/handle.js';
import type { Type } from '../../types/type.js';
import { observedTypeOf } from '../observed.js';
import type { ProjectModule } from '../reference-at.js';
import { referentsOf } from '../referents/lookup.js';
import { isReceiver } from '../suggesting/parameters.js';
import { type Cause, CauseFinder } from './causes.js';
import { type Counts, countsOf, type Grade, isUnknown, type Mark } from './grades.js';

export interface ExpressionCoverage {
  readonly counts: Counts;
  /** In source order. They do not overlap. */
  readonly marks: readonly Mark[];
  /** One for each expression that is observed or unknown, if it can be traced. */
  readonly losses: readonly { readonly cause: Cause; readonly grade: Grade }[];
}

const COUNTED = /^(?:Name|Attribute|Call|Subscript|Unary|Binary|Logical|Compare|Conditional|Await|Parameter)$/;
const LONGEST_NOTE = 200;

export function expressionCoverageOf(file: ProjectModule, wantsMarks: boolean): ExpressionCoverage {
  const { engine, module } = file;
  const finder = new CauseFinder(engine);
  const [grades, marks, losses]: [Grade[], Mark[], { cause: Cause; grade: Grade }[]] = [[], [], []];
  walk(module.file.module, (node) => {
    if (!COUNTED.test(node.kind)) return true;
    const subject = node.kind === 'Parameter' ? node.name : node;
    if (module.bound.isRuledOut(node) || isTypeExpression(engine, module, subject)) return false;
    if (node.kind !== 'Parameter' && !isReachable(engine, module.frame, node)) return false;
    const plain = computedTypeOf(engine, module, subject);
    if (!plain) return true;
    const observed = isUnknown(plain) ? observedTypeOf(engine, module, subject) : undefined;
    const grade = observed
      ? 'observed'
      : isUnknown(plain)
        ? 'unknown'
        : isDeclared(file, node, plain)
          ? 'declared'
          : 'inferred';
    grades.push(grade);
    const cause = isUnknown(plain) ? finder.causeOf(module, node) : undefined;
    if (cause) losses.push({ cause, grade });
    const token = wantsMarks ? tokenOf(node) : undefined;
    if (token)
      marks.push({
        start: token.start,
        end: token.end,
        grade,
        note: printType(engine, observed ?? plain).slice(0, LONGEST_NOTE),
      });
    return true;
  });
  return { counts: countsOf(grades), marks: marks.sort((a, b) => a.start - b.start), losses };
}

/** A call and a subscript have their closing bracket. */
function tokenOf(node: Node): Span | undefined {
  if (node.kind === 'Call' || node.kind === 'Subscript') return { start: node.end - 1, end: node.end };
  if (node.kind === 'Parameter') return node.name;
  return node.kind === 'Attribute' ? node.member : node.kind === 'Name' ? node : undefined;
}

/** Whether an annotation, a `def`, a `class` or an import states the type. */
function isDeclared(file: ProjectModule, node: Node, type: Type): boolean {
  const { engine, module } = file;
  const states = (referent: Referent): boolean => {
    if (referent.kind === 'module') return true;
    const { declaration } = referent;
    if (declaration.kind === 'variable') return declaration.annotation !== undefined || referent.module.isStub;
    if (declaration.kind === 'function') return type.kind === 'function' || declaration.node.returns !== undefined;
    if (declaration.kind !== 'parameter') return true;
    const isOfDef = declaration.node.parent?.kind === 'FunctionDef';
    return (
      declaration.node.annotation !== undefined ||
      (isOfDef && isReceiver({ engine, module: referent.module }, declaration.node))
    );
  };
  if (node.kind === 'Call') {
    const isClass = computedTypeOf(engine, module, node.callee)?.kind === 'class';
    return (
      isClass ||
      calledSignaturesOf(engine, module, node).some(
        ({ of }) => of.returnType && isWrittenResult(engine, of.declaration),
      )
    );
  }
  const name = node.kind === 'Attribute' ? node.member : node.kind === 'Parameter' ? node.name : node;
  return (name.kind === 'Name' || name.kind === 'Identifier') && referentsOf(engine, module, name).some(states);
}

/** The signature of a call has a result even where that was inferred. */
function isWrittenResult(engine: Engine, declaration: Handle | undefined): boolean {
  const node = declaration && nodeOf(engine, declaration);
  return node?.kind !== 'FunctionDef' || node.returns !== undefined;
}

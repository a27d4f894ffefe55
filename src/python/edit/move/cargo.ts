/** Taking up a definition that is to move: its text, what it needs, and what may break. */

import { isStandardDecorator } from '../../inspect/marks.js';
import { namesakesIn } from '../../inspect/references.js';
import { moduleAt } from '../../program/engine.js';
import { docstringNodeOf } from '../../syntax/docstring.js';
import { enclosingFunction, isWithin } from '../../syntax/enclosing.js';
import type { Node, Span, Statement } from '../../syntax/tree.js';
import { has } from '../../syntax/walk.js';
import { type Doubt, doubtAt, refuse } from '../change.js';
import type { File } from '../plan.js';
import { Weight, weightOf } from '../refactor/evaluation.js';
import { startWithComments, topLevelOf } from '../refactor/layout.js';
import { mentionsOfGlobal, wordsIn } from '../rename/mentions.js';
import { closesLine, isDoctest, lineEndAt, opensLine, sourceOf } from '../text.js';
import { type Dependency, dependenciesOf } from './dependencies.js';

/** What is to move, as plain data. */
export interface Cargo {
  readonly name: string;
  readonly from: string;
  readonly to: string;
  readonly sourceName: string;
  /** With its comments, and the blank lines after it. */
  readonly span: Span;
  readonly text: string;
  readonly dependencies: readonly Dependency[];
  readonly needsFuture: boolean;
  readonly hasBases: boolean;
  /** The rest of its module uses it: at all, or already while it is being imported. */
  readonly use: 'none' | 'later' | 'onImport';
  readonly doubts: readonly Doubt[];
}

export function cargoOf(file: File, name: string, to: string): Cargo {
  const { engine, module } = file;
  const { file: parsed, bound } = module;
  const statements = [
    ...new Set(bound.moduleScope.symbols.get(name)?.declarations.map(({ node }) => statementDeclaring(node))),
  ];
  const [first, last] = [statements[0], statements.at(-1)];
  const all = parsed.module.statements;
  // Overloads stand together, and go together.
  const isWhole =
    first &&
    last &&
    all.indexOf(last) - all.indexOf(first) === statements.length - 1 &&
    !statements.includes(undefined);
  if (!isWhole || bound.moduleScope.sideSymbols?.has(name) || name.startsWith('__'))
    refuse(`"${name}" is not defined once and for all in ${module.name}`);
  if (!opensLine(parsed, first.start) || !closesLine(parsed, last.end))
    refuse('It shares a line with another statement');
  const end = lineEndAt(parsed, (last.kind.endsWith('Def') ? last : (docstringNodeOf(last) ?? last)).end);
  const own = { start: startWithComments(parsed, first), end };
  const text = sourceOf(parsed, own);
  const uses = namesakesIn(file, name).filter(
    ({ node, referents }) =>
      !isWithin(node, own) && node.kind !== 'Identifier' && referents.some((each) => each.module === module),
  );
  // `register(__name__, "Plugin")` may look it up in this module.
  const quoted = wordsIn(parsed.text, name).filter(({ start, end }) =>
    /^(["']).*\1$/.test(parsed.text.slice(start - 1, end + 1)),
  );
  const isMentioned = [...mentionsOfGlobal(file, name), ...quoted].some((each) => !isWithin(each, own));
  const doubts = statements.flatMap((statement) => risksOf(file, statement!, name));
  const isLast = last === all.at(-1);
  return {
    name,
    from: module.path,
    to,
    sourceName: module.name,
    span: isLast
      ? { start: parsed.text.slice(0, own.start).trimEnd().length, end }
      : { start: own.start, end: end + /^(?:[ \t]*\r?\n)*/.exec(parsed.text.slice(end))![0].length },
    text,
    dependencies: [
      ...new Map(statements.flatMap((each) => dependenciesOf(file, each!)).map((each) => [each.name, each])).values(),
    ],
    needsFuture:
      bound.hasFutureAnnotations &&
      has(
        last,
        (node) => ('annotation' in node && !!node.annotation) || (node.kind === 'FunctionDef' && !!node.returns),
      ),
    hasBases: last.kind === 'ClassDef' && last.args.length > 0,
    use: uses.some(({ node }) => isChangedOnImport(node))
      ? 'onImport'
      : uses.length > 0 || isMentioned || module.location.isPackage
        ? 'later'
        : 'none',
    doubts: moduleAt(engine, to).isLibrary ? refuse('That module belongs to a library') : doubts,
  };
}

function statementDeclaring(node: Node): Statement | undefined {
  const { parent } = node;
  const isAssigned = (parent?.kind === 'Assign' && parent.targets.length === 1) || parent?.kind === 'AnnotatedAssign';
  const statement =
    node.kind === 'Name' ? (isAssigned ? parent : undefined) : node.kind === 'ImportAlias' ? undefined : node;
  return statement?.parent?.kind === 'Module' ? (statement as Statement) : undefined;
}

/** `table["x"] = 1` and `register(f)` are a part of the definition that does not go with it. */
function isChangedOnImport(node: Node): boolean {
  const { kind } = topLevelOf(node);
  return (
    node.kind === 'Name' &&
    !enclosingFunction(node) &&
    kind !== 'ClassDef' &&
    (kind !== 'FunctionDef' || node.parent?.kind === 'Attribute')
  );
}

function risksOf(file: File, statement: Statement, name: string): Doubt[] {
  const { engine, module } = file;
  const text = sourceOf(module.file, statement);
  const isDefinition = statement.kind === 'FunctionDef' || statement.kind === 'ClassDef';
  const others = [...module.bound.moduleScope.symbols.keys()].filter((each) => each !== name);
  const examples = text.split('\n').filter(isDoctest).join('\n');
  const reasons = [
    /\b__(?:name|file|package|doc|spec)__\b(?<!\.__\w+__)|\bglobals\(\)|\beval\(/.test(text) &&
      'it depends on which module holds it',
    isDefinition &&
      !statement.decorators.every((each) => isStandardDecorator(engine, module, each)) &&
      'its decorator now runs when the other module is imported',
    !isDefinition &&
      weightOf(file, statement) === Weight.acts &&
      !/^[^=]*=\s*(?:re\.compile|object|frozenset|\w*\.?TypeVar)\(/.test(text) &&
      'its value is now made when the other module is imported',
    others.some((other) => wordsIn(examples, other).length > 0) && "its doctest uses the module's names",
  ];
  return reasons.flatMap((reason) => (reason ? doubtAt(module, statement, reason) : []));
}

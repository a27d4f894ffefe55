/** Binds the statements of one body. The bodies of its functions and classes wait until they are asked for. */
import type * as tree from '../syntax/tree.js';
import { type Binder, define, type Jumps } from './binder.js';
import { dunderAllStepsOf } from './dunder-all.js';
import {
  bindAll,
  bindCondition,
  bindEffect,
  bindExpression,
  bindTarget,
  declareTarget,
  writeTarget,
} from './expressions.js';
import type { FlowPoint } from './flow.js';
import { bindOuterNames } from './outer-names.js';
import { bindPattern, isIrrefutable } from './patterns.js';
import { placesMatchedBy } from './tested-places.js';

export function bindStatements(binder: Binder, statements: readonly tree.Statement[]): void {
  const { file, flow } = binder;
  for (const statement of statements) {
    flow.resume(statement);
    file.points.set(statement.id, flow.end);
    const steps = binder.scope.kind === 'module' && flow.isReachable && dunderAllStepsOf(statement);
    if (steps) file.dunderAll = (file.dunderAll ?? []).concat(steps);
    bindStatement(binder, statement);
  }
}

function bindStatement(binder: Binder, node: tree.Statement): void {
  const { flow, scope } = binder;
  switch (node.kind) {
    case 'ExpressionStatement':
      bindEffect(binder, node.value);
      break;
    case 'Assign':
      bindEffect(binder, node.value);
      for (const target of node.targets) bindTarget(binder, target, node.typeComment);
      break;
    case 'AnnotatedAssign':
      if (node.value) bindEffect(binder, node.value);
      bindExpression(binder, node.target);
      if (node.target.kind === 'Name' && binder.scope.outerNames.has(node.target.name))
        binder.scope.errors.push({ kind: 'outerNameAnnotated', node: node.target });
      declareTarget(binder, node.target, node.annotation);
      if (node.value) writeTarget(binder, 'assign', node.target);
      break;
    case 'AugmentedAssign':
      bindExpression(binder, node.target);
      bindExpression(binder, node.value);
      declareTarget(binder, node.target);
      writeTarget(binder, 'assign', node.target);
      break;
    case 'TypeAlias':
      define(binder, 'typeAlias', node.name.name, node);
      break;
    case 'FunctionDef':
    case 'ClassDef':
      bindDefinition(binder, node);
      break;
    case 'Return':
      bindExpression(binder, node.value);
      if (flow.isReachable) scope.returns.push(node);
      flow.leave();
      break;
    case 'Raise':
      bindAll(binder, [node.exception, node.cause]);
      if (flow.isReachable) scope.raises.push(node);
      flow.leave();
      break;
    case 'Assert':
      bindAssert(binder, node);
      break;
    case 'Delete':
      bindDeleted(binder, node.targets);
      break;
    case 'Break':
      binder.jumps?.breaks.push(flow.leave());
      break;
    case 'Continue':
      binder.jumps?.continues.push(flow.leave());
      break;
    case 'Global':
    case 'Nonlocal':
      bindOuterNames(binder, node);
      break;
    case 'Import':
    case 'ImportFrom':
      bindImport(binder, node);
      break;
    case 'If':
      bindIf(binder, node);
      break;
    case 'While':
    case 'For':
      bindLoop(binder, node);
      break;
    case 'Try':
      bindTry(binder, node);
      break;
    case 'With':
      bindWith(binder, node);
      break;
    case 'Match':
      bindMatch(binder, node);
      break;
  }
}

/** Annotations are not walked: they assign nothing, and their names are read where the statement begins. */
function bindDefinition(binder: Binder, node: tree.FunctionDef | tree.ClassDef): void {
  if (!binder.file.isStub) {
    bindAll(binder, node.decorators);
    if (node.kind === 'FunctionDef' && node.mayComputeDefaults)
      for (const { defaultValue } of node.parameters) bindExpression(binder, defaultValue);
    // With type parameters, the bases lie in a scope of their own.
    if (node.kind === 'ClassDef' && node.typeParameters.length === 0)
      for (const { value } of node.args) bindExpression(binder, value);
    if (binder.flow.isReachable) binder.scope.definitions.push(node);
  }
  define(binder, node.kind === 'FunctionDef' ? 'function' : 'class', node.name.name, node);
}

function bindImport(binder: Binder, node: tree.Import | tree.ImportFrom): void {
  const { file, flow, scope } = binder;
  for (const alias of node.aliases) {
    const first = alias.parts[0]?.name ?? '';
    if (alias.asName && node.kind === 'Import' && alias.parts.length === 1 && scope.kind === 'module') {
      file.moduleAliases.set(alias.asName.name, first);
    }
    define(binder, 'import', alias.asName?.name ?? first, alias);
  }
  if (node.kind === 'Import' || !node.isWildcard) return;
  if (scope.kind !== 'module') scope.errors.push({ kind: 'wildcardImportInsideDefinition', node });
  if (flow.isReachable) scope.wildcardImports.push(node);
  if (!file.isStub) flow.add('wildcard', node);
}

function bindAssert(binder: Binder, node: tree.Assert): void {
  const { flow } = binder;
  const failed = bindCondition(binder, node.test);
  const passed = flow.end;
  flow.end = failed;
  bindExpression(binder, node.message);
  flow.end = passed;
}

function bindDeleted(binder: Binder, targets: readonly tree.Expression[]): void {
  for (const target of targets) {
    if (target.kind === 'Tuple' || target.kind === 'List') {
      bindDeleted(binder, target.elements);
    } else {
      bindExpression(binder, target);
      writeTarget(binder, 'unbind', target);
    }
  }
}

function bindIf(binder: Binder, node: tree.If): void {
  const { flow } = binder;
  const ends: FlowPoint[] = [];
  for (const branch of node.branches) {
    binder.file.points.set(branch.id, flow.end);
    const hasImpliedElse = node.otherwise.length === 0 && branch === node.branches.at(-1);
    const whenFalse = bindCondition(binder, branch.test, hasImpliedElse ? false : undefined);
    bindStatements(binder, branch.statements);
    ends.push(flow.end);
    flow.end = whenFalse;
  }
  bindStatements(binder, node.otherwise);
  flow.end = flow.join(node, [...ends, flow.end]);
}

function bindLoop(binder: Binder, node: tree.While | tree.For): void {
  const { flow, jumps: outerJumps } = binder;
  if (node.kind === 'For') bindExpression(binder, node.iterable);
  const head = flow.openLoop(node);
  const exit = node.kind === 'While' ? bindCondition(binder, node.test) : head;
  if (node.kind === 'For') bindTarget(binder, node.target, node.typeComment);
  const breaks: FlowPoint[] = [];
  const continues: FlowPoint[] = [];
  binder.jumps = { breaks, continues };
  bindStatements(binder, node.statements);
  binder.jumps = outerJumps;
  const repeats = [flow.end, ...continues];
  flow.closeLoop(head, repeats);
  flow.end = node.kind === 'For' && isNeverEmpty(node.iterable) ? flow.join(node, repeats) : exit;
  bindStatements(binder, node.otherwise);
  flow.end = flow.join(node, [flow.end, ...breaks]);
}

function isNeverEmpty(iterable: tree.Expression): boolean {
  return (
    (iterable.kind === 'Tuple' || iterable.kind === 'List') && iterable.elements.some(({ kind }) => kind !== 'Starred')
  );
}

function bindTry(binder: Binder, node: tree.Try): void {
  if (node.finalizer.length === 0) {
    bindGuarded(binder, node);
    return;
  }
  const { flow, jumps: outerJumps } = binder;
  const entry = flow.end;
  const jumps: Jumps = { breaks: [], continues: [] };
  binder.jumps = jumps;
  bindGuarded(binder, node);
  binder.jumps = outerJumps;

  const normalExit = flow.end;
  const anyExit = flow.after(entry, 'caught', node);
  flow.end = anyExit;
  bindStatements(binder, node.finalizer);
  const finalizer = flow.stretchFrom(anyExit);
  for (const kind of ['breaks', 'continues'] as const) {
    if (jumps[kind].length > 0) outerJumps?.[kind].push(flow.repeat(finalizer, flow.join(node, jumps[kind])));
  }
  flow.end = flow.repeat(finalizer, normalExit);
}

/** All of a `try` statement but its `finally`. */
function bindGuarded(binder: Binder, node: tree.Try): void {
  const { flow } = binder;
  const entry = flow.end;
  // Nothing can fail once a closing assignment is done, so no handler sees its value.
  const risky = node.statements.length - (isAssignment(node.statements.at(-1)) ? 1 : 0);
  bindStatements(binder, node.statements.slice(0, risky));
  const caught = flow.after(entry, 'caught', node);
  bindStatements(binder, node.statements.slice(risky));
  const completed = flow.end;
  const ends = node.handlers.map((handler) => {
    flow.end = caught;
    bindHandler(binder, handler);
    return flow.end;
  });
  flow.end = completed;
  bindStatements(binder, node.otherwise);
  flow.end = flow.join(node, [flow.end, ...ends]);
}

function isAssignment(statement: tree.Statement | undefined): boolean {
  const kind = statement?.kind;
  return kind === 'Assign' || kind === 'AnnotatedAssign' || kind === 'AugmentedAssign' || kind === 'ImportFrom';
}

function bindHandler(binder: Binder, handler: tree.ExceptHandler): void {
  binder.file.points.set(handler.id, binder.flow.end);
  bindExpression(binder, handler.exception);
  if (handler.target) bindTarget(binder, handler.target);
  bindStatements(binder, handler.statements);
  if (handler.target) writeTarget(binder, 'unbind', handler.target);
}

function bindWith(binder: Binder, node: tree.With): void {
  const { flow } = binder;
  for (const { manager, target } of node.items) {
    bindExpression(binder, manager);
    if (target) bindTarget(binder, target, node.items.length === 1 ? node.typeComment : undefined);
  }
  const entry = flow.end;
  bindStatements(binder, node.statements);
  const swallowed = flow.after(flow.after(entry, 'caught', node), 'swallowed', node);
  flow.end = flow.join(node, [flow.end, swallowed]);
}

function bindMatch(binder: Binder, node: tree.Match): void {
  const { flow } = binder;
  bindExpression(binder, node.subject);
  const places = placesMatchedBy(binder.scope, node.subject);
  const ends: FlowPoint[] = [];
  for (const clause of node.cases) {
    const before = flow.end;
    binder.file.points.set(clause.id, before);
    const failures = isIrrefutable(clause.pattern) ? [] : [flow.after(before, 'pattern', clause, places, false)];
    flow.add('pattern', clause, places);
    bindPattern(binder, clause.pattern);
    if (clause.guard) failures.push(bindCondition(binder, clause.guard));
    bindStatements(binder, clause.statements);
    ends.push(flow.end);
    flow.end = flow.join(clause, failures);
  }
  flow.add('unmatched', node);
  flow.end = flow.join(node, [...ends, flow.end]);
}

/** One factory for each kind of node, so that a kind has one shape. Each numbers its node and adopts the children. */

import type { LazyBody } from './body.js';
import { LazyFunctionDef, type Signature, type SkippedSignature } from './function-def.js';
import type { QuotableString } from './quoted-annotation.js';
import type * as tree from './tree.js';

export class NodeFactory {
  /** The id of the next node. */
  count = 0;

  module(start: number, end: number, statements: readonly tree.Statement[]): tree.Module {
    const node: tree.Module = { kind: 'Module', id: this.count++, parent: undefined, start, end, statements };
    adoptAll(node, statements);
    return node;
  }

  identifier(start: number, end: number, name: string): tree.Identifier {
    return { kind: 'Identifier', id: this.count++, parent: undefined, start, end, name };
  }

  name(start: number, end: number, name: string): tree.Name {
    return { kind: 'Name', id: this.count++, parent: undefined, start, end, name };
  }

  numberLiteral(
    start: number,
    end: number,
    form: tree.NumberLiteral['form'],
    value: number | bigint,
  ): tree.NumberLiteral {
    return { kind: 'Number', id: this.count++, parent: undefined, start, end, form, value };
  }

  stringLiteral(start: number, end: number, form: tree.StringLiteral['form'], value: string): QuotableString {
    return { kind: 'String', id: this.count++, parent: undefined, start, end, form, value, quoted: undefined };
  }

  formattedString(
    start: number,
    end: number,
    form: tree.FormattedString['form'],
    fields: readonly tree.Expression[],
  ): tree.FormattedString {
    const node: tree.FormattedString = {
      kind: 'FormattedString',
      id: this.count++,
      parent: undefined,
      start,
      end,
      form,
      fields,
    };
    adoptAll(node, fields);
    return node;
  }

  constant(start: number, end: number, value: tree.Constant['value']): tree.Constant {
    return { kind: 'Constant', id: this.count++, parent: undefined, start, end, value };
  }

  attribute(start: number, end: number, value: tree.Expression, member: tree.Identifier): tree.Attribute {
    const node: tree.Attribute = { kind: 'Attribute', id: this.count++, parent: undefined, start, end, value, member };
    adopt(node, value);
    adopt(node, member);
    return node;
  }

  subscript(start: number, end: number, value: tree.Expression, index: tree.Expression): tree.Subscript {
    const node: tree.Subscript = { kind: 'Subscript', id: this.count++, parent: undefined, start, end, value, index };
    adopt(node, value);
    adopt(node, index);
    return node;
  }

  slice(
    start: number,
    end: number,
    lower: tree.Expression | undefined,
    upper: tree.Expression | undefined,
    step: tree.Expression | undefined,
  ): tree.Slice {
    const node: tree.Slice = { kind: 'Slice', id: this.count++, parent: undefined, start, end, lower, upper, step };
    adopt(node, lower);
    adopt(node, upper);
    adopt(node, step);
    return node;
  }

  call(start: number, end: number, callee: tree.Expression, args: readonly tree.Argument[]): tree.Call {
    const node: tree.Call = { kind: 'Call', id: this.count++, parent: undefined, start, end, callee, args };
    adopt(node, callee);
    adoptAll(node, args);
    return node;
  }

  argument(
    start: number,
    end: number,
    star: tree.Argument['star'],
    name: tree.Identifier | undefined,
    value: tree.Expression,
  ): tree.Argument {
    const node: tree.Argument = {
      kind: 'Argument',
      id: this.count++,
      parent: undefined,
      start,
      end,
      star,
      name,
      value,
    };
    adopt(node, name);
    adopt(node, value);
    return node;
  }

  unary(start: number, end: number, operator: tree.Unary['operator'], operand: tree.Expression): tree.Unary {
    const node: tree.Unary = { kind: 'Unary', id: this.count++, parent: undefined, start, end, operator, operand };
    adopt(node, operand);
    return node;
  }

  binary(
    start: number,
    end: number,
    operator: tree.BinaryOperator,
    left: tree.Expression,
    right: tree.Expression,
  ): tree.Binary {
    const node: tree.Binary = {
      kind: 'Binary',
      id: this.count++,
      parent: undefined,
      start,
      end,
      operator,
      left,
      right,
    };
    adopt(node, left);
    adopt(node, right);
    return node;
  }

  logical(
    start: number,
    end: number,
    operator: tree.Logical['operator'],
    operands: readonly tree.Expression[],
  ): tree.Logical {
    const node: tree.Logical = { kind: 'Logical', id: this.count++, parent: undefined, start, end, operator, operands };
    adoptAll(node, operands);
    return node;
  }

  compare(
    start: number,
    end: number,
    operators: readonly tree.CompareOperator[],
    operands: readonly tree.Expression[],
  ): tree.Compare {
    const node: tree.Compare = {
      kind: 'Compare',
      id: this.count++,
      parent: undefined,
      start,
      end,
      operators,
      operands,
    };
    adoptAll(node, operands);
    return node;
  }

  conditional(
    start: number,
    end: number,
    whenTrue: tree.Expression,
    test: tree.Expression,
    whenFalse: tree.Expression,
  ): tree.Conditional {
    const node: tree.Conditional = {
      kind: 'Conditional',
      id: this.count++,
      parent: undefined,
      start,
      end,
      whenTrue,
      test,
      whenFalse,
    };
    adopt(node, whenTrue);
    adopt(node, test);
    adopt(node, whenFalse);
    return node;
  }

  lambda(start: number, end: number, parameters: readonly tree.Parameter[], body: tree.Expression): tree.Lambda {
    const node: tree.Lambda = { kind: 'Lambda', id: this.count++, parent: undefined, start, end, parameters, body };
    adoptAll(node, parameters);
    adopt(node, body);
    return node;
  }

  awaitExpression(start: number, end: number, value: tree.Expression): tree.Await {
    const node: tree.Await = { kind: 'Await', id: this.count++, parent: undefined, start, end, value };
    adopt(node, value);
    return node;
  }

  yieldExpression(start: number, end: number, value: tree.Expression | undefined): tree.Yield {
    const node: tree.Yield = { kind: 'Yield', id: this.count++, parent: undefined, start, end, value };
    adopt(node, value);
    return node;
  }

  yieldFrom(start: number, end: number, value: tree.Expression): tree.YieldFrom {
    const node: tree.YieldFrom = { kind: 'YieldFrom', id: this.count++, parent: undefined, start, end, value };
    adopt(node, value);
    return node;
  }

  starred(start: number, end: number, value: tree.Expression): tree.Starred {
    const node: tree.Starred = { kind: 'Starred', id: this.count++, parent: undefined, start, end, value };
    adopt(node, value);
    return node;
  }

  walrus(start: number, end: number, target: tree.Name, value: tree.Expression): tree.Walrus {
    const node: tree.Walrus = { kind: 'Walrus', id: this.count++, parent: undefined, start, end, target, value };
    adopt(node, target);
    adopt(node, value);
    return node;
  }

  listDisplay(start: number, end: number, elements: readonly tree.Expression[]): tree.ListDisplay {
    const node: tree.ListDisplay = { kind: 'List', id: this.count++, parent: undefined, start, end, elements };
    adoptAll(node, elements);
    return node;
  }

  setDisplay(start: number, end: number, elements: readonly tree.Expression[]): tree.SetDisplay {
    const node: tree.SetDisplay = { kind: 'Set', id: this.count++, parent: undefined, start, end, elements };
    adoptAll(node, elements);
    return node;
  }

  tupleDisplay(
    start: number,
    end: number,
    elements: readonly tree.Expression[],
    parenthesized: boolean,
  ): tree.TupleDisplay {
    const node: tree.TupleDisplay = {
      kind: 'Tuple',
      id: this.count++,
      parent: undefined,
      start,
      end,
      elements,
      parenthesized,
    };
    adoptAll(node, elements);
    return node;
  }

  dictDisplay(start: number, end: number, entries: readonly tree.DictEntry[]): tree.DictDisplay {
    const node: tree.DictDisplay = { kind: 'Dict', id: this.count++, parent: undefined, start, end, entries };
    adoptAll(node, entries);
    return node;
  }

  dictEntry(start: number, end: number, key: tree.Expression | undefined, value: tree.Expression): tree.DictEntry {
    const node: tree.DictEntry = { kind: 'DictEntry', id: this.count++, parent: undefined, start, end, key, value };
    adopt(node, key);
    adopt(node, value);
    return node;
  }

  comprehension(
    start: number,
    end: number,
    form: tree.Comprehension['form'],
    key: tree.Expression | undefined,
    element: tree.Expression,
    clauses: readonly tree.ForClause[],
  ): tree.Comprehension {
    const node: tree.Comprehension = {
      kind: 'Comprehension',
      id: this.count++,
      parent: undefined,
      start,
      end,
      form,
      key,
      element,
      clauses,
    };
    adopt(node, key);
    adopt(node, element);
    adoptAll(node, clauses);
    return node;
  }

  forClause(
    start: number,
    end: number,
    isAsync: boolean,
    target: tree.Expression,
    iterable: tree.Expression,
    conditions: readonly tree.Expression[],
  ): tree.ForClause {
    const node: tree.ForClause = {
      kind: 'ForClause',
      id: this.count++,
      parent: undefined,
      start,
      end,
      isAsync,
      target,
      iterable,
      conditions,
    };
    adopt(node, target);
    adopt(node, iterable);
    adoptAll(node, conditions);
    return node;
  }

  missing(start: number, end: number): tree.Missing {
    return { kind: 'Missing', id: this.count++, parent: undefined, start, end };
  }

  expressionStatement(start: number, end: number, value: tree.Expression): tree.ExpressionStatement {
    const node: tree.ExpressionStatement = {
      kind: 'ExpressionStatement',
      id: this.count++,
      parent: undefined,
      start,
      end,
      value,
    };
    adopt(node, value);
    return node;
  }

  assign(
    start: number,
    end: number,
    targets: readonly tree.Expression[],
    value: tree.Expression,
    typeComment: tree.Expression | undefined,
  ): tree.Assign {
    const node: tree.Assign = {
      kind: 'Assign',
      id: this.count++,
      parent: undefined,
      start,
      end,
      targets,
      value,
      typeComment,
    };
    adoptAll(node, targets);
    adopt(node, value);
    adopt(node, typeComment);
    return node;
  }

  annotatedAssign(
    start: number,
    end: number,
    target: tree.Expression,
    annotation: tree.Expression,
    value: tree.Expression | undefined,
  ): tree.AnnotatedAssign {
    const node: tree.AnnotatedAssign = {
      kind: 'AnnotatedAssign',
      id: this.count++,
      parent: undefined,
      start,
      end,
      target,
      annotation,
      value,
    };
    adopt(node, target);
    adopt(node, annotation);
    adopt(node, value);
    return node;
  }

  augmentedAssign(
    start: number,
    end: number,
    target: tree.Expression,
    operator: tree.BinaryOperator,
    value: tree.Expression,
  ): tree.AugmentedAssign {
    const node: tree.AugmentedAssign = {
      kind: 'AugmentedAssign',
      id: this.count++,
      parent: undefined,
      start,
      end,
      target,
      operator,
      value,
    };
    adopt(node, target);
    adopt(node, value);
    return node;
  }

  typeAlias(
    start: number,
    end: number,
    name: tree.Identifier,
    typeParameters: readonly tree.TypeParameter[],
    value: tree.Expression,
  ): tree.TypeAlias {
    const node: tree.TypeAlias = {
      kind: 'TypeAlias',
      id: this.count++,
      parent: undefined,
      start,
      end,
      name,
      typeParameters,
      value,
    };
    adopt(node, name);
    adoptAll(node, typeParameters);
    adopt(node, value);
    return node;
  }

  typeParameter(
    start: number,
    end: number,
    star: tree.TypeParameter['star'],
    name: tree.Identifier,
    bound: tree.Expression | undefined,
    defaultValue: tree.Expression | undefined,
  ): tree.TypeParameter {
    const node: tree.TypeParameter = {
      kind: 'TypeParameter',
      id: this.count++,
      parent: undefined,
      start,
      end,
      star,
      name,
      bound,
      defaultValue,
    };
    adopt(node, name);
    adopt(node, bound);
    adopt(node, defaultValue);
    return node;
  }

  functionDef(
    start: number,
    end: number,
    isAsync: boolean,
    decorators: readonly tree.Expression[],
    name: tree.Identifier,
    typeParameters: readonly tree.TypeParameter[],
    signature: Signature | SkippedSignature,
    body: LazyBody,
  ): tree.FunctionDef {
    const id = this.count++;
    const node = new LazyFunctionDef(id, start, end, isAsync, decorators, name, typeParameters, signature, body);
    adoptAll(node, decorators);
    adopt(node, name);
    adoptAll(node, typeParameters);
    body.belongTo(node);
    return node;
  }

  parameter(
    start: number,
    end: number,
    form: tree.ParameterForm,
    name: tree.Identifier,
    annotation: tree.Expression | undefined,
    defaultValue: tree.Expression | undefined,
  ): tree.Parameter {
    const node: tree.Parameter = {
      kind: 'Parameter',
      id: this.count++,
      parent: undefined,
      start,
      end,
      form,
      name,
      annotation,
      defaultValue,
    };
    adopt(node, name);
    adopt(node, annotation);
    adopt(node, defaultValue);
    return node;
  }

  classDef(
    start: number,
    end: number,
    decorators: readonly tree.Expression[],
    name: tree.Identifier,
    typeParameters: readonly tree.TypeParameter[],
    args: readonly tree.Argument[],
    body: LazyBody,
  ): tree.ClassDef {
    const node: tree.ClassDef = {
      kind: 'ClassDef',
      id: this.count++,
      parent: undefined,
      start,
      end,
      decorators,
      name,
      typeParameters,
      args,
      body,
    };
    adoptAll(node, decorators);
    adopt(node, name);
    adoptAll(node, typeParameters);
    adoptAll(node, args);
    body.belongTo(node);
    return node;
  }

  returnStatement(start: number, end: number, value: tree.Expression | undefined): tree.Return {
    const node: tree.Return = { kind: 'Return', id: this.count++, parent: undefined, start, end, value };
    adopt(node, value);
    return node;
  }

  raiseStatement(
    start: number,
    end: number,
    exception: tree.Expression | undefined,
    cause: tree.Expression | undefined,
  ): tree.Raise {
    const node: tree.Raise = { kind: 'Raise', id: this.count++, parent: undefined, start, end, exception, cause };
    adopt(node, exception);
    adopt(node, cause);
    return node;
  }

  assertStatement(
    start: number,
    end: number,
    test: tree.Expression,
    message: tree.Expression | undefined,
  ): tree.Assert {
    const node: tree.Assert = { kind: 'Assert', id: this.count++, parent: undefined, start, end, test, message };
    adopt(node, test);
    adopt(node, message);
    return node;
  }

  deleteStatement(start: number, end: number, targets: readonly tree.Expression[]): tree.Delete {
    const node: tree.Delete = { kind: 'Delete', id: this.count++, parent: undefined, start, end, targets };
    adoptAll(node, targets);
    return node;
  }

  passStatement(start: number, end: number): tree.Pass {
    return { kind: 'Pass', id: this.count++, parent: undefined, start, end };
  }

  breakStatement(start: number, end: number): tree.Break {
    return { kind: 'Break', id: this.count++, parent: undefined, start, end };
  }

  continueStatement(start: number, end: number): tree.Continue {
    return { kind: 'Continue', id: this.count++, parent: undefined, start, end };
  }

  globalStatement(start: number, end: number, names: readonly tree.Identifier[]): tree.Global {
    const node: tree.Global = { kind: 'Global', id: this.count++, parent: undefined, start, end, names };
    adoptAll(node, names);
    return node;
  }

  nonlocalStatement(start: number, end: number, names: readonly tree.Identifier[]): tree.Nonlocal {
    const node: tree.Nonlocal = { kind: 'Nonlocal', id: this.count++, parent: undefined, start, end, names };
    adoptAll(node, names);
    return node;
  }

  importStatement(start: number, end: number, isLazy: boolean, aliases: readonly tree.ImportAlias[]): tree.Import {
    const node: tree.Import = { kind: 'Import', id: this.count++, parent: undefined, start, end, isLazy, aliases };
    adoptAll(node, aliases);
    return node;
  }

  importFrom(
    start: number,
    end: number,
    isLazy: boolean,
    module: tree.ModulePath,
    isWildcard: boolean,
    aliases: readonly tree.ImportAlias[],
  ): tree.ImportFrom {
    const node: tree.ImportFrom = {
      kind: 'ImportFrom',
      id: this.count++,
      parent: undefined,
      start,
      end,
      isLazy,
      module,
      isWildcard,
      aliases,
    };
    adopt(node, module);
    adoptAll(node, aliases);
    return node;
  }

  importAlias(
    start: number,
    end: number,
    parts: readonly tree.Identifier[],
    asName: tree.Identifier | undefined,
  ): tree.ImportAlias {
    const node: tree.ImportAlias = {
      kind: 'ImportAlias',
      id: this.count++,
      parent: undefined,
      start,
      end,
      parts,
      asName,
    };
    adoptAll(node, parts);
    adopt(node, asName);
    return node;
  }

  modulePath(start: number, end: number, leadingDots: number, parts: readonly tree.Identifier[]): tree.ModulePath {
    const node: tree.ModulePath = {
      kind: 'ModulePath',
      id: this.count++,
      parent: undefined,
      start,
      end,
      leadingDots,
      parts,
    };
    adoptAll(node, parts);
    return node;
  }

  ifStatement(
    start: number,
    end: number,
    branches: readonly tree.IfBranch[],
    otherwise: readonly tree.Statement[],
  ): tree.If {
    const node: tree.If = { kind: 'If', id: this.count++, parent: undefined, start, end, branches, otherwise };
    adoptAll(node, branches);
    adoptAll(node, otherwise);
    return node;
  }

  ifBranch(start: number, end: number, test: tree.Expression, statements: readonly tree.Statement[]): tree.IfBranch {
    const node: tree.IfBranch = { kind: 'IfBranch', id: this.count++, parent: undefined, start, end, test, statements };
    adopt(node, test);
    adoptAll(node, statements);
    return node;
  }

  whileStatement(
    start: number,
    end: number,
    test: tree.Expression,
    statements: readonly tree.Statement[],
    otherwise: readonly tree.Statement[],
  ): tree.While {
    const node: tree.While = {
      kind: 'While',
      id: this.count++,
      parent: undefined,
      start,
      end,
      test,
      statements,
      otherwise,
    };
    adopt(node, test);
    adoptAll(node, statements);
    adoptAll(node, otherwise);
    return node;
  }

  forStatement(
    start: number,
    end: number,
    isAsync: boolean,
    target: tree.Expression,
    iterable: tree.Expression,
    typeComment: tree.Expression | undefined,
    statements: readonly tree.Statement[],
    otherwise: readonly tree.Statement[],
  ): tree.For {
    const node: tree.For = {
      kind: 'For',
      id: this.count++,
      parent: undefined,
      start,
      end,
      isAsync,
      target,
      iterable,
      typeComment,
      statements,
      otherwise,
    };
    adopt(node, target);
    adopt(node, iterable);
    adopt(node, typeComment);
    adoptAll(node, statements);
    adoptAll(node, otherwise);
    return node;
  }

  tryStatement(
    start: number,
    end: number,
    statements: readonly tree.Statement[],
    handlers: readonly tree.ExceptHandler[],
    otherwise: readonly tree.Statement[],
    finalizer: readonly tree.Statement[],
  ): tree.Try {
    const node: tree.Try = {
      kind: 'Try',
      id: this.count++,
      parent: undefined,
      start,
      end,
      statements,
      handlers,
      otherwise,
      finalizer,
    };
    adoptAll(node, statements);
    adoptAll(node, handlers);
    adoptAll(node, otherwise);
    adoptAll(node, finalizer);
    return node;
  }

  exceptHandler(
    start: number,
    end: number,
    isGroup: boolean,
    exception: tree.Expression | undefined,
    target: tree.Name | undefined,
    statements: readonly tree.Statement[],
  ): tree.ExceptHandler {
    const node: tree.ExceptHandler = {
      kind: 'ExceptHandler',
      id: this.count++,
      parent: undefined,
      start,
      end,
      isGroup,
      exception,
      target,
      statements,
    };
    adopt(node, exception);
    adopt(node, target);
    adoptAll(node, statements);
    return node;
  }

  withStatement(
    start: number,
    end: number,
    isAsync: boolean,
    items: readonly tree.WithItem[],
    typeComment: tree.Expression | undefined,
    statements: readonly tree.Statement[],
  ): tree.With {
    const node: tree.With = {
      kind: 'With',
      id: this.count++,
      parent: undefined,
      start,
      end,
      isAsync,
      items,
      typeComment,
      statements,
    };
    adoptAll(node, items);
    adopt(node, typeComment);
    adoptAll(node, statements);
    return node;
  }

  withItem(start: number, end: number, manager: tree.Expression, target: tree.Expression | undefined): tree.WithItem {
    const node: tree.WithItem = { kind: 'WithItem', id: this.count++, parent: undefined, start, end, manager, target };
    adopt(node, manager);
    adopt(node, target);
    return node;
  }

  matchStatement(start: number, end: number, subject: tree.Expression, cases: readonly tree.MatchCase[]): tree.Match {
    const node: tree.Match = { kind: 'Match', id: this.count++, parent: undefined, start, end, subject, cases };
    adopt(node, subject);
    adoptAll(node, cases);
    return node;
  }

  matchCase(
    start: number,
    end: number,
    pattern: tree.Pattern,
    guard: tree.Expression | undefined,
    statements: readonly tree.Statement[],
  ): tree.MatchCase {
    const node: tree.MatchCase = {
      kind: 'MatchCase',
      id: this.count++,
      parent: undefined,
      start,
      end,
      pattern,
      guard,
      statements,
    };
    adopt(node, pattern);
    adopt(node, guard);
    adoptAll(node, statements);
    return node;
  }

  valuePattern(start: number, end: number, value: tree.Expression): tree.ValuePattern {
    const node: tree.ValuePattern = { kind: 'ValuePattern', id: this.count++, parent: undefined, start, end, value };
    adopt(node, value);
    return node;
  }

  capturePattern(
    start: number,
    end: number,
    pattern: tree.Pattern | undefined,
    target: tree.Name | undefined,
  ): tree.CapturePattern {
    const node: tree.CapturePattern = {
      kind: 'CapturePattern',
      id: this.count++,
      parent: undefined,
      start,
      end,
      pattern,
      target,
    };
    adopt(node, pattern);
    adopt(node, target);
    return node;
  }

  starPattern(start: number, end: number, target: tree.Name | undefined): tree.StarPattern {
    const node: tree.StarPattern = { kind: 'StarPattern', id: this.count++, parent: undefined, start, end, target };
    adopt(node, target);
    return node;
  }

  sequencePattern(start: number, end: number, patterns: readonly tree.Pattern[]): tree.SequencePattern {
    const node: tree.SequencePattern = {
      kind: 'SequencePattern',
      id: this.count++,
      parent: undefined,
      start,
      end,
      patterns,
    };
    adoptAll(node, patterns);
    return node;
  }

  mappingPattern(
    start: number,
    end: number,
    keys: readonly tree.Expression[],
    patterns: readonly tree.Pattern[],
    rest: tree.Name | undefined,
  ): tree.MappingPattern {
    const node: tree.MappingPattern = {
      kind: 'MappingPattern',
      id: this.count++,
      parent: undefined,
      start,
      end,
      keys,
      patterns,
      rest,
    };
    adoptAll(node, keys);
    adoptAll(node, patterns);
    adopt(node, rest);
    return node;
  }

  classPattern(
    start: number,
    end: number,
    className: tree.Expression,
    positional: readonly tree.Pattern[],
    keywords: readonly tree.Identifier[],
    keywordPatterns: readonly tree.Pattern[],
  ): tree.ClassPattern {
    const node: tree.ClassPattern = {
      kind: 'ClassPattern',
      id: this.count++,
      parent: undefined,
      start,
      end,
      className,
      positional,
      keywords,
      keywordPatterns,
    };
    adopt(node, className);
    adoptAll(node, positional);
    adoptAll(node, keywords);
    adoptAll(node, keywordPatterns);
    return node;
  }

  orPattern(start: number, end: number, patterns: readonly tree.Pattern[]): tree.OrPattern {
    const node: tree.OrPattern = { kind: 'OrPattern', id: this.count++, parent: undefined, start, end, patterns };
    adoptAll(node, patterns);
    return node;
  }
}

export function adopt(parent: tree.Node, child: tree.Node | undefined): void {
  if (child !== undefined) (child as { parent: tree.Node }).parent = parent;
}

export function adoptAll(parent: tree.Node, children: readonly tree.Node[]): void {
  for (let index = 0; index < children.length; index++) adopt(parent, children[index]);
}

/** A list with no room to spare. V8 gives one that was pushed to at least 17 slots. */
export function trimmed<Item>(list: readonly Item[]): Item[] {
  return list.slice();
}

/** The one empty list, shared by all nodes. */
export const NONE: readonly never[] = [];

/** Conditions that are decided without types: constants, `TYPE_CHECKING`, and tests of the version or the platform. */
import type { Target } from '../syntax/target.js';
import type * as tree from '../syntax/tree.js';
import type { FlowPoint } from './flow.js';

export interface StaticFacts {
  readonly target: Target;
  /** The module behind each name that `import m as name` has bound. */
  readonly moduleAliases: ReadonlyMap<string, string>;
}

/** Undefined when the outcome is not known until the program runs. */
export function staticTruthOf(facts: StaticFacts, test: tree.Expression): boolean | undefined {
  switch (test.kind) {
    case 'Constant':
      return test.value === 'True' || test.value === '...';
    case 'Number':
      return test.form === 'int' ? test.value !== 0 : undefined;
    case 'Name':
    case 'Attribute': {
      const constant = constantOf(facts, test);
      return typeof constant === 'boolean' ? constant : undefined;
    }
    case 'Unary': {
      const operand = test.operator === 'not' ? staticTruthOf(facts, test.operand) : undefined;
      return operand === undefined ? undefined : !operand;
    }
    case 'Logical': {
      const decisive = test.operator === 'or';
      const operands = test.operands.map((operand) => staticTruthOf(facts, operand));
      if (operands.includes(decisive)) return decisive;
      return operands.includes(undefined) ? undefined : !decisive;
    }
    case 'Compare':
      return truthOfComparison(facts, test);
    case 'Call':
      return truthOfPlatformPrefix(facts, test);
    default:
      return undefined;
  }
}

/** Whether what rules a point out is a test that comes out otherwise somewhere, unlike a jump or `if False`. */
export function isForOtherTarget(point: FlowPoint): boolean {
  let at = point;
  while (at.remoteness > 0 && at.kind !== 'sideBranch' && at.previous)
    at = at.kind === 'join' ? at.inputs[0]! : at.previous;
  return at.kind === 'sideBranch' && TESTS_OF_TARGET.has(at.node.kind);
}

const TESTS_OF_TARGET: ReadonlySet<tree.Node['kind']> = new Set(['Name', 'Attribute', 'Compare', 'Call']);

/** `TYPE_CHECKING` or a constant of the settings, by its name alone or as the member of anything. */
function constantOf({ target: { constants } }: StaticFacts, node: tree.Expression): boolean | string | undefined {
  const name = node.kind === 'Name' ? node.name : node.kind === 'Attribute' ? node.member.name : '';
  if (name === 'TYPE_CHECKING')
    return node.kind === 'Name' || (node as tree.Attribute).value.kind === 'Name' || undefined;
  return constants && Object.hasOwn(constants, name) ? constants[name] : undefined;
}

function truthOfComparison(facts: StaticFacts, { operators, operands }: tree.Compare): boolean | undefined {
  let truth: boolean | undefined = true;
  for (let index = 0; index < operators.length; index++) {
    const link = truthOfLink(facts, operands[index]!, operators[index]!, operands[index + 1]!);
    if (link === false) return false;
    truth &&= link;
  }
  return truth;
}

function truthOfLink(
  facts: StaticFacts,
  left: tree.Expression,
  operator: tree.CompareOperator,
  right: tree.Expression,
): boolean | undefined {
  const order = compareVersion(facts, left, right);
  if (order !== undefined) return holds(operator, order);
  const reversed = compareVersion(facts, right, left);
  if (reversed !== undefined) return holds(operator, -reversed);

  const actual = platformNameOf(facts, left) ?? constantOf(facts, left);
  if (typeof actual !== 'string') return undefined;
  if (right.kind === 'String' && (operator === '==' || operator === '!=')) {
    return (actual === right.value) === (operator === '==');
  }
  const isMembership = operator === 'in' || operator === 'not in';
  const names = isMembership && right.kind !== 'String' ? stringsOf(right) : undefined;
  return names && names.includes(actual) === (operator === 'in');
}

/** Negative, zero or positive as the version that `subject` reads is below, at or above `other`. */
function compareVersion(facts: StaticFacts, subject: tree.Expression, other: tree.Expression): number | undefined {
  const major = Math.floor(facts.target.version / 100);
  const minor = facts.target.version % 100;
  const part = versionPartOf(facts, subject);
  if (part === undefined) return undefined;
  if (part === 'major') return other.kind === 'Number' ? major - Number(other.value) : undefined;
  if (other.kind !== 'Tuple') return undefined;
  const [first, second, third] = other.elements;
  if (first?.kind !== 'Number' || (second && second.kind !== 'Number')) return undefined;
  const order = major - Number(first.value) || (second ? minor - Number(second.value) : 1);
  if (order !== 0 || !third) return order;
  // The micro version is not known, but it is at least zero.
  return third.kind === 'Number' && third.value === 0 ? 1 : undefined;
}

function versionPartOf(facts: StaticFacts, node: tree.Expression): 'whole' | 'major' | undefined {
  if (isModuleMember(facts, node, 'sys', 'version_info')) return 'whole';
  if (node.kind !== 'Subscript' || !isModuleMember(facts, node.value, 'sys', 'version_info')) return undefined;
  return node.index.kind === 'Number' && node.index.value === 0 ? 'major' : undefined;
}

function holds(operator: tree.CompareOperator, order: number): boolean | undefined {
  switch (operator) {
    case '<':
      return order < 0;
    case '<=':
      return order <= 0;
    case '>':
      return order > 0;
    case '>=':
      return order >= 0;
    case '==':
      return order === 0;
    case '!=':
      return order !== 0;
    default:
      return undefined;
  }
}

/** `sys.platform.startswith("linux")` */
function truthOfPlatformPrefix(facts: StaticFacts, { callee, args }: tree.Call): boolean | undefined {
  if (callee.kind !== 'Attribute' || callee.member.name !== 'startswith' || args.length !== 1) return undefined;
  const actual = platformNameOf(facts, callee.value);
  return actual === undefined ? undefined : stringsOf(args[0]!.value)?.some((prefix) => actual.startsWith(prefix));
}

function platformNameOf(facts: StaticFacts, node: tree.Expression): string | undefined {
  const { platform } = facts.target;
  if (platform === undefined || isModuleMember(facts, node, 'sys', 'platform')) return platform;
  if (!isModuleMember(facts, node, 'os', 'name')) return undefined;
  return platform === 'win32' ? 'nt' : 'posix';
}

function stringsOf(node: tree.Expression): string[] | undefined {
  const elements = node.kind === 'Tuple' || node.kind === 'List' || node.kind === 'Set' ? node.elements : [node];
  return elements.every((element) => element.kind === 'String') ? elements.map(({ value }) => value) : undefined;
}

/** Whether tests of the module of this name are decided here. */
export function isStaticallyTested(module: string): boolean {
  return module === 'sys' || module === 'os';
}

function isModuleMember(facts: StaticFacts, node: tree.Expression, module: string, member: string): boolean {
  if (node.kind !== 'Attribute' || node.member.name !== member || node.value.kind !== 'Name') return false;
  return (facts.moduleAliases.get(node.value.name) ?? node.value.name) === module;
}

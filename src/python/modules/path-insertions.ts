/** The folders that a module puts on `sys.path`, where it builds them from `__file__` in the usual ways. */
import { parseFile } from '../syntax/parse.js';
import type { Call, Expression } from '../syntax/tree.js';
import { walk } from '../syntax/walk.js';
import { ancestorsOf, isAbsolute, normalizePath, parentOf } from './files/paths.js';

export interface Insertions {
  /** Those that are searched before all others, in order. */
  readonly first: readonly string[];
  readonly last: readonly string[];
}

export const NO_INSERTIONS: Insertions = { first: [], last: [] };

/** A path may keep its `..` until it is used, as `os.path.dirname` does not resolve them. */
type Values = Map<string, string | undefined>;

const UNCHANGING = new Set(['str', 'fspath', 'expanduser', 'as_posix', 'absolute']);
const NORMALISING = new Set(['abspath', 'realpath', 'normpath', 'resolve']);
const JOINING = new Set(['join', 'joinpath', 'Path', 'PurePath']);
/** No real path is built in more steps, or is longer. */
const [MOST_STEPS, LONGEST_PATH] = [50, 4096];

export function insertionsBy(path: string, text: string): Insertions {
  if (!text.includes('sys.path.') || !text.includes('__file__')) return NO_INSERTIONS;
  const values: Values = new Map([['__file__', path]]);
  const [first, last]: [string[], string[]] = [[], []];
  walk(parseFile(text, { isStub: false, bodies: 'lazy' }).module, (node) => {
    if (node.kind === 'Assign' || node.kind === 'AnnotatedAssign') {
      const value = node.value && evaluate(node.value, values);
      for (const target of node.kind === 'Assign' ? node.targets : [node.target])
        if (target.kind === 'Name') values.set(target.name, value);
    } else if (node.kind === 'Call' && node.args.length > 0) {
      const callee = text.slice(node.callee.start, node.callee.end);
      const isInsert = callee === 'sys.path.insert';
      const folder = isInsert || callee === 'sys.path.append' ? evaluate(node.args.at(-1)!.value, values) : undefined;
      if (folder !== undefined && isAbsolute(folder)) (isInsert ? first : last).push(normalizePath(folder));
    }
    return true;
  });
  return { first: first.reverse(), last };
}

function evaluate(node: Expression, values: Values, steps = 0): string | undefined {
  if (steps > MOST_STEPS) return undefined;
  const partOf = (part: Expression): string | undefined => evaluate(part, values, steps + 1);
  switch (node.kind) {
    case 'String':
      return node.value.replaceAll('\\', '/');
    case 'Name':
      return values.get(node.name);
    case 'Attribute': {
      const { name } = node.member;
      if (name === 'parent') return above(partOf(node.value), 1);
      return name === 'pardir' ? '..' : name === 'sep' ? '/' : undefined;
    }
    case 'Subscript': {
      const { value, index } = node;
      const isParents = value.kind === 'Attribute' && value.member.name === 'parents' && index.kind === 'Number';
      return isParents ? above(partOf(value.value), Number(index.value) + 1) : undefined;
    }
    case 'Binary': {
      const parts = [partOf(node.left), partOf(node.right)];
      return node.operator === '/' ? joined(parts, '/') : node.operator === '+' ? joined(parts, '') : undefined;
    }
    case 'Call':
      return evaluateCall(node, partOf);
    default:
      return undefined;
  }
}

/** `os.path.join(a, b)` and `a.joinpath(b)` are alike once the module or the object is set aside. */
function evaluateCall({ callee, args }: Call, partOf: (part: Expression) => string | undefined): string | undefined {
  const name = callee.kind === 'Attribute' ? callee.member.name : callee.kind === 'Name' ? callee.name : '';
  const receiver = callee.kind === 'Attribute' ? partOf(callee.value) : undefined;
  const written = args.filter((arg) => !arg.name).map(({ star, value }) => (star ? undefined : partOf(value)));
  const parts = receiver === undefined ? written : [receiver, ...written];
  const [subject] = parts;
  if (subject === undefined) return undefined;
  if (UNCHANGING.has(name)) return subject;
  if (NORMALISING.has(name)) return normalizePath(subject);
  if (JOINING.has(name)) return joined(parts, '/');
  if (name === 'with_name') return joined([parentOf(subject), parts[1]], '/');
  return name === 'dirname' ? above(subject, 1) : undefined;
}

function above(path: string | undefined, levels: number): string | undefined {
  return path !== undefined && isAbsolute(path) ? ancestorsOf(path)[levels] : undefined;
}

function joined(parts: readonly (string | undefined)[], separator: string): string | undefined {
  const text = parts.includes(undefined) ? undefined : parts.join(separator);
  return text !== undefined && text.length <= LONGEST_PATH ? text : undefined;
}

import { describe, expect, test } from 'vitest';
import { bindFile } from '../../src/python/binding/bind.js';
import type { Scope } from '../../src/python/binding/scope.js';
import { parseFile } from '../../src/python/syntax/parse.js';
import type * as tree from '../../src/python/syntax/tree.js';
import { walk } from '../../src/python/syntax/walk.js';

function bind(lines: string[], { version = 312, platform = 'linux' as string | null, isStub = false } = {}) {
  const file = parseFile(`${lines.join('\n')}\n`, { isStub, bodies: 'lazy' });
  const bound = bindFile(file, { version, platform: platform ?? undefined });
  const all = <Kind extends tree.Node['kind']>(kind: Kind) => {
    const found: Extract<tree.Node, { kind: Kind }>[] = [];
    walk(file.module, (node) => {
      if (node.kind === kind) found.push(node as never);
      return true;
    });
    return found;
  };
  /** The kind of scope that owns each occurrence of a name. */
  const owners = (name: string) =>
    all('Name')
      .filter((node) => node.name === name)
      .map((node) => bound.lookUp(bound.scopeAround(node), name)?.scope.kind);
  return { file, bound, all, owners };
}

const namesIn = (scope: Scope) => [...scope.symbols.keys()];

describe('scopes', () => {
  test('every form of binding declares a name', () => {
    const { bound } = bind([
      'import os.path, sys as system',
      'from a import b, c as d',
      'e, [f, *g] = h = 1',
      'i: int',
      'for j in e: pass',
      'with e as k: pass',
      'try: pass',
      'except e as l: pass',
      '[(m := hidden) for hidden in e]',
      'match e:',
      '    case [n, *o] | {"k": n, **o} as p: pass',
      'def q(): pass',
      'class r: pass',
      'type s = int',
    ]);
    expect(namesIn(bound.moduleScope).join(' ')).toBe('os system b d e f g h i j k l m n o p q r s');
  });

  test('methods and comprehensions do not see the names of their class', () => {
    const { owners } = bind([
      'x = 1',
      'class C:',
      '    x = 2',
      '    y = [x for _ in x]',
      '    def m[T](self, a: x = x): return x',
    ]);
    expect(owners('x')).toEqual(['module', 'class', 'module', 'class', 'class', 'class', 'module']);
  });

  test('type parameters are seen by annotations and the body, but not by defaults', () => {
    const { owners } = bind(['def f[T](a: T = T) -> T: return T']);
    expect(owners('T')).toEqual(['typeParameters', undefined, 'typeParameters', 'typeParameters']);
  });

  test('stores through global and nonlocal are filed with their owner, in source order', () => {
    const { bound, all } = bind([
      'class C:',
      '    def m(self):',
      '        global late',
      '        late = 1',
      'late = 2',
      'def outer():',
      '    def inner():',
      '        nonlocal count',
      '        count = 1',
      '    count = 0',
    ]);
    const storers = (scope: Scope, name: string) => scope.symbols.get(name)?.declarations.map((d) => d.scope.kind);
    expect(storers(bound.moduleScope, 'late')).toEqual(['function', 'module']);
    expect(storers(bound.scopeInside(all('FunctionDef')[1]!), 'count')).toHaveLength(2);
  });

  test('a stored attribute parses only the methods that store it', () => {
    const { bound, file } = bind([
      'class C:',
      '    def a(self):',
      '        self.x = other.x = 1',
      '    def b(self):',
      '        self.y = 2',
      '    @staticmethod',
      '    def c(item):',
      '        item.x = 3',
    ]);
    const cls = file.module.statements[0] as tree.ClassDef;
    expect(bound.storedAttribute(cls, 'x')?.declarations).toHaveLength(1);
    expect(cls.body.statements.map((method) => (method as tree.FunctionDef).body.isParsed)).toEqual([
      true,
      false,
      false,
    ]);
  });

  test.each([['self . file = 1'], ['(self.  # c', 'file) = 1'], ['a, self.file = b'], ['self.\ufb01le = 1']])(
    'an attribute is found however its store is spelled: %s',
    (...lines) => {
      const { bound, file } = bind(['class A:', '    def f(self):', ...lines.map((line) => `        ${line}`)]);
      expect(bound.storedAttribute(file.module.statements[0] as tree.ClassDef, 'file')?.declarations).toHaveLength(1);
    },
  );

  test('a stub leaves its classes unparsed', () => {
    const { bound, file } = bind(['class A(B):', '    x: int'], { isStub: true });
    const cls = file.module.statements[0] as tree.ClassDef;
    expect(bound.scopeAround(cls.args[0]!.value)).toBe(bound.moduleScope);
    expect(cls.body.isParsed).toBe(false);
  });

  test.each([
    [['nonlocal x'], 'nonlocalAtModuleLevel'],
    [['x = 1', 'def f():', '    nonlocal x'], 'nonlocalWithoutBinding'],
    [['def f(x):', '    global x'], 'parameterDeclaredOuter'],
    [['def f():', '    x = 1', '    global x'], 'assignedBeforeDeclaration'],
    [['def f():', '    print(x)', '    global x'], 'usedBeforeDeclaration'],
    [['def f(x):', '    def g():', '        global x', '        nonlocal x'], 'globalAndNonlocal'],
    [['def f[T]():', '    nonlocal T'], 'nonlocalTypeParameter'],
    [['def f():', '    from a import *'], 'wildcardImportInsideDefinition'],
    [['[(i := 1) for i in a]'], 'walrusRebindsIterationVariable'],
  ])('%j is refused', (lines, kind) => {
    const { bound, all } = bind(lines);
    const scopes = [bound.moduleScope, ...all('FunctionDef').map((node) => bound.scopeInside(node))];
    expect(scopes.flatMap((scope) => scope.errors.map((error) => error.kind))).toEqual([kind]);
  });
});

describe('static tests', () => {
  const branchesTaken = (condition: string, options = {}) =>
    namesIn(bind(['import sys as _sys', `if ${condition}: yes = 1`, 'else: no = 1'], options).bound.moduleScope)
      .slice(1)
      .join(' ');

  test.each([
    ['sys.version_info >= (3, 12)', 'yes'],
    ['sys.version_info > (3, 12)', 'no'],
    ['sys.version_info < (3, 12, 0)', 'no'],
    ['sys.version_info >= (3, 12, 4)', 'yes no'],
    ['_sys.version_info[0] == 2', 'no'],
    ['(3, 9) <= sys.version_info < (3, 11)', 'no'],
    ['sys.platform != "win32" and sys.platform.startswith("lin")', 'yes'],
    ['os.name == "nt" or flag', 'yes no'],
    ['os.name == "nt" and flag', 'no'],
    ['not typing.TYPE_CHECKING', 'no'],
    ['0', 'no'],
  ])('%s', (condition, taken) => expect(branchesTaken(condition)).toBe(taken));

  test('code for every platform keeps both branches', () => {
    expect(branchesTaken('sys.platform == "win32"', { platform: null })).toBe('yes no');
  });
});

test('__all__ is followed step by step', () => {
  const { bound } = bind([
    '__all__ = ["a", "b"] + other.__all__',
    '__all__.remove("a")',
    'if sys.platform == "win32": __all__.append("windows")',
    '__all__ += ("c", computed)',
  ]);
  const steps = bound.dunderAll?.map((step) => [step.kind, ...('names' in step ? step.names.map((n) => n.value) : [])]);
  expect(steps).toEqual([['set', 'a', 'b'], ['addModule'], ['remove', 'a'], ['add', 'c'], ['dynamic']]);
});

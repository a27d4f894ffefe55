// What the three type queries put on the wire.
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { DeclarationCategory, Method } from '../../src/tsp/index.js';
import { type Editor, spell, startEditor, uriOf } from './editor.js';

let editor: Editor;
beforeAll(async () => {
  editor = await startEditor({ files: { 'space/part.py': '', 'closed.py': 'count = 1\n' } });
});
afterAll(() => editor.client.stop());

const typeOf = (marked: string, method?: string) => editor.typeOf(editor.show(marked), method);
const span = (line: number, character: number, endLine: number, endCharacter: number) => ({
  start: { line, character },
  end: { line: endLine, character: endCharacter },
});

describe('kinds and flags', () => {
  test.each([
    ['«1.5»', 'float/2'],
    ['«None»', 'NoneType/2'],
    ['«...»', 'EllipsisType/2'],
    ['«-3»', 'int/10=-3'],
    ['«False»', 'bool/10=false'],
    ['«""»', 'str/10=""'],
    ['«b"ab"»', 'bytes/10="ab"'],
    ['«9007199254740993»', 'int/2'],
    ['def f(x: int): «f"{x}"»', 'str/2'],
    ['«[1.5]»', 'list/34[float/2]'],
    ['«int»', 'int/5'],
    ['def f(x: list): «x»', 'list/34[unknown]'],
    ['def f(x: type[int]): «x»', 'int/5'],
    ['def f(x: int | None): «x»', '(int/2 | NoneType/2)/2'],
    ['from typing import Sized\ndef f(x: Sized): «x»', 'Sized/18'],
    ['class C:\n  def __call__(self): ...\n«C()»', 'C/6'],
    ['from typing import Any\ndef f(x: Any): «x»', 'any'],
    ['from typing import Any\ndef f(x: type[Any]): «x»', 'type/6[any]'],
    ['from typing import Never\ndef f(x: Never): «x»', 'never'],
    ['«undefined»', 'unknown'],
    ['def f():\n  x = 1\n  del x\n  «x»', 'unbound'],
    ['def f(x: tuple[int, ...]): «x»', 'tuple/34[int/514]'],
    ['def f(x: tuple[int, *tuple[str, ...]]): «x»', 'tuple/34[int/2, str/514]'],
    ['«()»', 'tuple/34[]'],
    ['def f[*Ts](x: tuple[*Ts]): «x»', 'tuple/34[Ts/130]'],
    ['def f[T](x: T): «x»', 'T/2'],
    ['def f[T](x: type[T]): «x»', 'T/5'],
    ['from typing import TypeVar\nT = TypeVar("T")\n«T»', 'TypeVar/2'],
    ['class C:\n  def m(self): «self»', 'C/2'],
    ['class C:\n  @classmethod\n  def m(cls): «cls»', 'C/5'],
    ['class C:\n  @property\n  def p(self) -> int: ...\n«C.p»', 'property/2'],
    ['import os\n«os.path»', 'module os.path'],
    ['def f(x: «list[int]»): ...', 'list/37[int/2]'],
    ['def f(x: «int | None»): ...', '(int/5 | NoneType/5)/5'],
    ['def f(x: "list[«int»]"): ...', 'int/5'],
    ['class C(«int»): ...', 'int/5'],
    ['def f(*«args»: int): ...', 'tuple/34[int/514]'],
    ['«v»: int | str = 1', 'int/10=1'],
  ])('%j is %s', async (source, expected) => {
    expect(spell(await typeOf(source))).toBe(expected);
  });

  test.each(['class E(Enum):\n  X = 1', 'E = Enum("E", "X Y")'])(
    'a member of %j is an enum literal',
    async (source) => {
      const type = await typeOf(`from enum import Enum\n${source}\n«E.X»`);
      expect(type).toMatchObject({ kind: 3, flags: 10, literalValue: { className: 'E', itemName: 'X' } });
      expect(type.literalValue.itemType.declaration.name).toBe('int');
    },
  );

  test('a namespace package has no URI', async () => {
    expect(await typeOf('import space.part\n«space»')).toMatchObject({ kind: 5, moduleName: 'space', uri: '' });
  });

  test('an alias is its target, with its own name and arguments beside it', async () => {
    const type = await typeOf('type Pair[T] = tuple[T, T]\ndef f(x: Pair[int]): «x»');
    expect(spell(type)).toBe('tuple/98[int/2, int/2]');
    expect(type.typeAliasInfo).toMatchObject({
      name: 'Pair',
      fullName: 'main.Pair',
      fileUri: uriOf('main.py'),
      isTypeAliasType: true,
      typeParams: [{ kind: 6, declaration: { name: 'T', category: DeclarationCategory.TypeParam } }],
      typeArgs: [{ declaration: { name: 'int' } }],
    });
  });
});

describe('functions', () => {
  test.each([
    ['def f(x: int): return 1.5\n«f»', 'def f(int/2) -> float/2'],
    ['async def f() -> int: ...\n«f»', 'def f() -> CoroutineType/34[any, any, int/2]'],
    ['def f(*a: int, b: str, **c: bool) -> None: ...\n«f»', 'def f(int/2, str/2, bool/2) -> NoneType/2'],
    [
      'class C:\n  def m(self, x: int, /, y: str, *, z: bool) -> None: ...\n«C().m»',
      'def m(int/2, unknown, str/2, unknown, bool/2) -> NoneType/2',
    ],
    ['class B[T]:\n  def m(self, /, x: T) -> T: ...\n«B[int]().m»', 'def m(unknown, int/2) -> int/2'],
  ])('%j has the slots of its declaration', async (source, expected) => {
    expect(spell(await typeOf(source))).toBe(expected);
  });

  test('a bound method names its receiver and its defaults', async () => {
    const type = await typeOf('class C:\n  def m(self, a: int, b: int = 2) -> None: ...\n«C().m»');
    expect(spell(type.boundToType)).toBe('C/2');
    expect(type.specializedTypes.parameterDefaultTypes.map(spell)).toEqual(['null', expect.stringMatching(/^int/)]);
  });

  test('a callee is the whole overload set, with its implementation', async () => {
    const overloads = ['int', 'str'].map((name) => `@overload\ndef f(x: ${name}) -> ${name}: ...\n`).join('');
    const type = await typeOf(`from typing import overload\n${overloads}def f(x: object) -> object: ...\n«f»(1)`);
    expect(spell(type)).toBe('overloads(def f(int/2) -> int/2, def f(str/2) -> str/2)');
    expect(spell(type.implementation)).toBe('def f(object/2) -> object/2');
  });
});

describe('references', () => {
  test('a repeated type is spelled out, and unset fields are left out', async () => {
    const type = await typeOf('def f(x: dict[int, int]): «x»');
    expect(spell(type)).toBe('dict/34[int/2, int/2]');
    expect(JSON.stringify(type)).not.toContain('null');
  });

  test('a cycle points back', async () => {
    expect(spell(await typeOf('type Tree = list[Tree] | int\ndef f(x: Tree): «x»'))).toBe('(list/34[#0] | int/2)/66');
  });

  test('a type that doubles at each level stays small', async () => {
    const aliases = Array.from({ length: 30 }, (_, i) => `type T${i + 1} = tuple[T${i}, T${i}]\n`).join('');
    const text = JSON.stringify(await typeOf(`type T0 = int\n${aliases}def f(x: T30): «x»`));
    expect(text.length).toBeLessThan(2_000_000);
    expect(text).not.toContain('"unknown"');
  });

  test('an alias that grows without end is cut off', async () => {
    expect(spell(await typeOf('type Deep[T] = list[Deep[set[T]]]\ndef f(x: Deep[int]): «x»'))).toMatch(/unknown|#/);
  });
});

describe('ranges', () => {
  const prelude = 'class C:\n  size: float\nitem = C()\n';
  test.each([
    ['«item.size»', 'float/2'],
    ['«item».size', 'C/2'],
    ['item.«size»', 'float/2'],
    ['«item.si»ze', 'float/2'],
    ['it«em.si»ze', 'C/2'],
    ['«»item.size', 'C/2'],
    ['«(item.size)»', 'float/2'],
    ['«def f(): ...»', 'null'],
    ['x = 1  «# note»', 'null'],
  ])('%s is %s', async (source, expected) => {
    expect(spell(await typeOf(prelude + source))).toBe(expected);
  });

  test('positions are clamped, unopened files are read, and missing ones give null', async () => {
    expect(spell(await editor.typeOf({ uri: uriOf('closed.py'), range: span(0, 8, 99, 0) }))).toBe('int/10=1');
    expect(await editor.typeOf({ uri: uriOf('missing.py'), range: span(0, 0, 0, 1) })).toBeNull();
  });
});

describe('declared and expected types', () => {
  const take = 'def take(a: int | str, b: float = 0) -> None: ...\n';
  test.each([
    ['def f(a: int | str):\n  if isinstance(a, int): «a»', '(int/2 | str/2)/2'],
    ['x = 1.5\n«x»', 'float/2'],
  ])('in %j the declared type is %s', async (source, expected) => {
    expect(spell(await typeOf(source, Method.getDeclaredType))).toBe(expected);
  });

  test.each([
    [`${take}take(«4»)`, '(int/2 | str/2)/2'],
    [`${take}take(«»)`, '(int/2 | str/2)/2'],
    [`${take}take(1, «»)`, 'float/2'],
    [`${take}take(1, b=«»)`, 'float/2'],
    ['x: float = «1»', 'float/2'],
    ['def f() -> float:\n  return «1»', 'float/2'],
    ['x: list[float] = [«1»]', 'float/2'],
    ['x: dict[str, float] = {"a": «1»}', 'float/2'],
    ['from typing import TypedDict\nclass D(TypedDict):\n  a: float\nx: D = {"a": «1»}', 'float/2'],
    ['«value» = 1.5', 'null'],
    ['va«lu»e = 1.5', 'float/2'],
  ])('in %j the expected type is %s', async (source, expected) => {
    expect(spell(await typeOf(source, Method.getExpectedType))).toBe(expected);
  });
});

describe('declarations', () => {
  const { Variable, Param, Function: Def, Class, Import } = DeclarationCategory;
  const ask = (marked: string, category: number, name: string, method?: string) =>
    editor.typeOf({ kind: 0, category, name, node: editor.show(marked) }, method).then(spell);

  test('run from the first decorator to the end of the body', async () => {
    const { declaration } = await typeOf('from typing import final\n@final\nclass C:\n  x = 1\n«C»');
    expect(declaration).toEqual({
      kind: 0,
      category: Class,
      name: 'C',
      node: { uri: uriOf('main.py'), range: span(1, 0, 3, 7) },
    });
    expect(spell(await editor.typeOf(declaration))).toBe('C/5');
  });

  test.each([
    ['class «C»: ...', Class, 'C', 'C/5'],
    ['«»import os\nclass C: ...', Class, 'C', 'C/5'],
    ['«x»: int | str = 1', Variable, 'x', '(int/2 | str/2)/2'],
    ['def f(«a: int = 1»): ...', Param, 'a', 'int/2'],
    ['from os import «path as p»', Import, 'p', 'module os.path'],
    ['class C:\n  «@property\n  def p(self) -> int: ...»', Def, 'p', 'property/2'],
    ['class «C»: ...', Variable, 'C', 'null'],
    ['class «C»: ...', Class, 'D', 'null'],
  ])('%j as an argument', async (source, category, name, expected) => {
    expect(await ask(source, category, name)).toBe(expected);
  });

  test('without an annotation have a computed type and no declared one', async () => {
    expect(await ask('«x» = 1.5', Variable, 'x')).toBe('float/2');
    expect(await ask('«x» = 1.5', Variable, 'x', Method.getDeclaredType)).toBe('null');
  });

  test('that are synthesized have no type', async () => {
    expect(await editor.typeOf({ kind: 1, uri: uriOf('main.py') })).toBeNull();
  });
});

describe('imports', () => {
  test.each([
    [0, ['closed'], uriOf('closed.py')],
    [1, ['closed'], uriOf('closed.py')],
    [0, ['space'], uriOf('space')],
    [0, ['json'], expect.stringMatching(/^file:.*\/stdlib\/json\/__init__\.pyi$/)],
    [0, ['closed', 'count'], null],
    [0, ['space/part'], null],
    [0, [], null],
    [9, ['closed'], null],
  ])('%i dots and %j', async (leadingDots, nameParts, expected) => {
    const params = { sourceUri: uriOf('main.py'), moduleDescriptor: { leadingDots, nameParts } };
    expect(await editor.query(Method.resolveImport, params)).toEqual(expected);
  });

  test('every declaration lies under a search path', async () => {
    const roots: string[] = await editor.query(Method.getPythonSearchPaths, { fromUri: 'file:///project' });
    for (const source of ['«1»', 'class C: ...\n«C»']) {
      const { uri } = (await typeOf(source)).declaration.node;
      expect(roots.filter((root) => uri.startsWith(`${root}/`))).not.toEqual([]);
    }
  });
});

test('malformed params name the request and the field, and not the value', async () => {
  await expect(
    editor.query(Method.getComputedType, { arg: { uri: uriOf('a.py'), range: 'secret' } }),
  ).rejects.toMatchObject({
    code: -32602,
    message: 'typeServer/getComputedType: params.arg.range must be an object',
  });
});

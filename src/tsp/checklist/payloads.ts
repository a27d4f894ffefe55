// Points 1, 2 and 6 to 8 of the checklist: what answers look like.
import { fileURLToPath } from 'node:url';
import { checkVersion } from '../client.js';
import * as model from '../model.js';
import { DeclarationKind, Method, TypeKind } from '../protocol.js';
import { brief, classNameOf, demand, instanceOf, nodeOf, refusalOf, requestsAbout, type Trial } from './trial.js';

export async function versionIsSupported({ server }: Trial): Promise<void> {
  checkVersion(await server.request(Method.getSupportedProtocolVersion));
}

export async function payloadsFit(trial: Trial): Promise<void> {
  const { server } = trial;
  const value = trial.open('payloads.py', instanceOf('First'));
  await trial.expectClass(value, 'First', 'in an open document');
  server.setDocument(value.uri, instanceOf('Second'));
  await trial.expectClass(value, 'Second', 'after an edit');

  const fault = model.optional(model.list(model.string))(await server.getPythonSearchPaths(value.uri));
  demand(!fault, `${Method.getPythonSearchPaths}: result${fault}`);
  for (const change of trial.snapshotChanges) {
    const fault = model.faultInParams(model.snapshotChangedParams, change);
    demand(!fault, `${Method.snapshotChanged}: ${fault}`);
  }
  for (const [method] of requestsAbout(value)) {
    const refusal = await refusalOf(server.query(method, {}));
    demand(refusal, `${method} was answered although its params were missing`);
    demand(refusal.code, refusal.message);
  }

  // What a server sends, it must be able to read.
  const type = await server.getComputedType(value);
  if (type?.kind === TypeKind.Class) await server.getComputedType(type.declaration);
}

export async function positionsAreUtf16(trial: Trial): Promise<void> {
  // A count of bytes or of code points lands on an `a`.
  const text = [
    'class Near: ...',
    'class Far: ...',
    'a = Far()',
    'b = Near()',
    `"${'😀'.repeat(6)}";${'a;'.repeat(9)}b${';a'.repeat(9)}\n`,
  ].join('\n');
  const { uri } = trial.open('positions.py', text);
  const node = nodeOf(uri, text, 'b');
  await trial.expectClass(node, 'Near', 'after six emoji on its line');

  const type = await trial.server.getComputedType(node);
  const declaration = type?.kind === TypeKind.Class ? type.declaration : undefined;
  const start = declaration?.kind === DeclarationKind.Regular ? declaration.node?.range?.start : undefined;
  demand(
    start?.line === 0 && (start.character === 0 || start.character === 'class '.length),
    `a class on the first line of its file is said to start at ${brief(start)}`,
  );
}

export async function importsResolve(trial: Trial): Promise<void> {
  const expected = {
    top: trial.create('top.py', ''),
    package: trial.create('package/__init__.py', ''),
    '.sibling': trial.create('package/sibling.py', ''),
    no_such_module: null,
    'package.no_such_module': null,
  };
  const { uri } = trial.open('package/source.py', instanceOf('Any'));
  for (const [name, wanted] of Object.entries(expected)) {
    let answer: unknown;
    const isRight = await trial.eventually(async () => {
      answer = await trial.server.resolveImport(uri, name);
      return wanted === null ? answer === null : isSameFile(answer, wanted);
    });
    demand(isRight, `the module ${name} resolves to ${brief(answer)} instead of ${wanted}`);
  }
}

function isSameFile(answer: unknown, uri: string): boolean {
  try {
    // Servers differ in what they escape, and in the case of drive letters.
    return fileURLToPath(answer as string).toLowerCase() === fileURLToPath(uri).toLowerCase();
  } catch {
    return false;
  }
}

const SAMPLED_NAMES =
  'os Item plain either union variable anything box callback method member number nothing anonymous';
const SAMPLE = `import os
from enum import Enum
from typing import Any, Callable, Generic, TypeVar, Union, overload
T = TypeVar("T")
class Item: ...
class Color(Enum):
    RED = 1
class Box(Generic[T]):
    def same(self) -> "Box[T]": ...
def plain(item: Item, count: int = 1) -> Item: ...
@overload
def either(item: int) -> int: ...
@overload
def either(item: str) -> str: ...
def either(item): ...
def use(union: Union[Item, int], variable: T, anything: Any, box: Box[Box[Item]], callback: Callable[[Item], T]):
    method = box.same
    member = Color.RED
    number = 42
    nothing = None
    anonymous = lambda: number
    print(${SAMPLED_NAMES.replaceAll(' ', ', ')})
value = Item()
value
`;

export async function typesAreWellFormed(trial: Trial): Promise<void> {
  const value = trial.open('sample.py', SAMPLE);
  // A server that answers null to everything is well-formed, but is no type server.
  const isKnown = await trial.eventually(async () => classNameOf(await trial.server.getComputedType(value)) === 'Item');
  demand(isKnown, 'the computed type of `value = Item()` is not the class Item');

  const call = SAMPLE.slice(0, SAMPLE.indexOf('\nvalue ='));
  for (const name of SAMPLED_NAMES.split(' ')) {
    for (const method of [Method.getComputedType, Method.getDeclaredType, Method.getExpectedType]) {
      const type = await trial.server.query(method, { arg: nodeOf(value.uri, call, name) });
      const fault = type === null ? undefined : model.faultInType(type);
      demand(!fault, `${method} of \`${name}\`: ${fault}`);
    }
  }
}

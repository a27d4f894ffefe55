/** What stubs promise and Python does not keep: an annotation is code, and most are run. */
import { findMember } from '../../infer/classes/members.js';
import type { Engine } from '../../program/engine.js';
import { moduleOf, nodeOf } from '../../program/handles.js';
import type { Module } from '../../program/module.js';
import { enclosingFunction } from '../../syntax/enclosing.js';
import type { PythonVersion } from '../../syntax/target.js';
import type { Node } from '../../syntax/tree.js';
import type { Handle } from '../../types/handle.js';
import { isMarked } from '../marks.js';
import { referentOfHandle } from '../referents/referent.js';

/** The members of `typing` and `types` that came after 3.8. Of the oldest versions, the stubs no longer tell. */
const NEWER_FORMS: Readonly<Record<string, PythonVersion>> = {
  GenericAlias: 309,
  Concatenate: 310,
  EllipsisType: 310,
  NoneType: 310,
  NotImplementedType: 310,
  UnionType: 310,
  TypeGuard: 310,
  Self: 311,
  TypeIs: 313,
  TypeForm: 315,
};

/** Their stubs have classes where Python has functions, or had until lately. */
const FACTORY_MODULES = /^(?:_?thread|threading|multiprocessing|select|_?ctypes|_?weakref|_?csv)\b/;

/** Of the classes whose stubs have `__class_getitem__`, these have had it since 3.9. */
const EARLY_GENERICS =
  /^(?:builtins|collections|re|queue|types|os|subprocess|asyncio|concurrent|contextlib|functools)\b/;

/** Others are built only with some library, as `tkinter` is, suit one platform, or have come or gone with a version. */
const EVERYWHERE =
  /^(?:abc|argparse|array|ast|collections(?:\.abc)?|contextlib|csv|dataclasses|datetime|decimal|enum|fractions|functools|inspect|io|itertools|json|logging|numbers|operator|os|pathlib|queue|random|re|string|subprocess|threading|time|types|typing|uuid|weakref)$/;

export function isAlwaysThere({ name }: Module): boolean {
  return EVERYWHERE.test(name);
}

/** The oldest Python on which the project's code may have to run. */
export function oldestVersionOf({ host, target }: Engine): PythonVersion {
  return Math.min(host.oldestVersion ?? target.version, target.version);
}

/** That of a local variable never is. */
export function isEvaluatedAt(engine: Engine, module: Module, at: Node, isSignature: boolean): boolean {
  const isLocal = !isSignature && enclosingFunction(at) !== undefined;
  return !isLocal && !module.isStub && !module.bound.hasFutureAnnotations && oldestVersionOf(engine) < 314;
}

export function isInEveryVersion(engine: Engine, handle: Handle): boolean {
  const { name, text, location } = moduleOf(handle);
  const branch = location.origin === 'stdlib' ? nodeOf(engine, handle)?.parent : undefined;
  const test = branch?.kind === 'IfBranch' ? text.slice(branch.test.start, branch.test.end) : '';
  const since = 300 + Number(/version_info >= \(3, (\d+)/.exec(test)?.[1] ?? 0);
  return (name === 'typing' || name === 'types' ? (NEWER_FORMS[handle.name] ?? 0) : since) <= oldestVersionOf(engine);
}

/** `zip[int]` raises a `TypeError`. */
export function takesSubscript(engine: Engine, cls: Handle): boolean {
  const home = moduleOf(cls);
  if (home.name === 'typing') return oldestVersionOf(engine) >= 309;
  const origin = findMember(engine, cls, '__class_getitem__')?.owner;
  if (!home.isStub) return !origin || !moduleOf(origin).isStub || oldestVersionOf(engine) >= 309;
  const isEarly = home.location.origin === 'stdlib' && EARLY_GENERICS.test(home.name);
  return oldestVersionOf(engine) >= 309 && isEarly && (origin === cls || cls.standardName === 'builtins.type');
}

/** `threading.Lock | None` raises one too. */
export function takesUnion(cls: Handle): boolean {
  const { isStub, name, location } = moduleOf(cls);
  return !isStub || (location.origin === 'stdlib' && !FACTORY_MODULES.test(name));
}

/** Stubs invent private classes, and those of `_typeshed`. */
export function isOnlyInStub(engine: Engine, handle: Handle): boolean {
  const referent = referentOfHandle(engine, handle);
  const isInvented =
    handle.name.startsWith('_') || (referent !== undefined && isMarked(engine, referent, 'typeCheckOnly'));
  return (moduleOf(handle).isStub && isInvented) || handle.module.name.startsWith('_typeshed');
}

const ABSTRACT_CLASSES =
  /^(?:Callable|Collection|Sequence|Mapping|Awaitable|Coroutine|(?:Async)?(?:Iterable|Iterator|Generator))$/;

/** The stubs declare the abstract collections in `typing`. Since 3.9, people import them from where they really are. */
export function homeOfStandard(module: string, name: string): string {
  return module === 'typing' && ABSTRACT_CLASSES.test(name) ? 'collections.abc' : module;
}

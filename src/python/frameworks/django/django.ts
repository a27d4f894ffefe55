/** Django and its REST framework, with their stubs or without. Nothing is run, the settings included. */

import { annotationOf } from '../../infer/annotations/annotation.js';
import { typeSpelledBy } from '../../infer/annotations/spelling.js';
import { bareClassObject, defaultInstanceOf } from '../../infer/classes/generics.js';
import { headerOf } from '../../infer/classes/header.js';
import { classScopeOf } from '../../infer/classes/members.js';
import type { Context } from '../../infer/context.js';
import { operandTypeOf } from '../../infer/expressions/expression.js';
import type { DistantMembers, FinishedCall, Framework } from '../../infer/framework.js';
import { accessAt } from '../../infer/framework.js';
import type { MemberMaker, MemberMakers } from '../../infer/synthesis/methods.js';
import { method } from '../../infer/synthesis/methods.js';
import type { Engine } from '../../program/engine.js';
import { handleOf, moduleOf } from '../../program/handles.js';
import { enclosingBody, enclosingFunction } from '../../syntax/enclosing.js';
import { booleanOf, keywordArgument } from '../../syntax/idioms.js';
import { classObject, instanceOf } from '../../types/construct.js';
import type { Handle } from '../../types/handle.js';
import { asInstance, isFunctionLike, signaturesOf, stringValueOf } from '../../types/predicates.js';
import { parameter } from '../../types/signature.js';
import type { InstanceType, Type, UnknownType } from '../../types/type.js';
import { Contains } from '../../types/type.js';
import { loosened, unionOf } from '../../types/union.js';
import { classHeldBy, derivesFrom, instanceNamed, isFrom } from '../library.js';
import { ANY_MEMBER, attribute, makingOf, orNone, standingAlone, unmade } from '../making.js';
import { valueInClass } from '../source.js';
import { isModel, modelNamed, userModelOf } from './apps.js';
import { choiceMembers } from './choices.js';
import { isGivenByConvention } from './conventions.js';
import { fieldsOf, kindOfFieldClass } from './fields.js';
import { formMembers, hidesNothing, modelSavedBy } from './forms.js';
import { forwardedQuerysetOf, forwardingManager, isManager, managerMembers, plainManager } from './managers.js';
import { MODEL_MEMBERS, modelMembers } from './models.js';
import { resultOfOwnMethod } from './own-methods.js';
import { checkPaths, modelCallOf, resultOfQuery } from './queries.js';
import { ANNOTATED, annotationMembers } from './querysets.js';
import { namesDerivedFromModel } from './reverse-relations.js';
import { SETTINGS } from './settings.js';
import { djangoSpellings, djangoSuggestions } from './spellings.js';
import { adminMembers, correctedSignature } from './stubs.js';
import { annotatedSignature, customaryBasesOf, customaryParametersOf, unannotatedMembers } from './unannotated.js';

export const DJANGO: Framework = {
  packages: ['django', 'rest_framework'],
  isDynamic: true,
  typeParameters: customaryParametersOf,
  bases: customaryBasesOf,
  signature: (engine, fn) => annotatedSignature(engine, fn) ?? correctedSignature(engine, fn),
  spellings: djangoSpellings,
  suggestions: djangoSuggestions,
  derivedNames(engine, module, declaration, newName) {
    const cls = declaration.kind === 'class' ? handleOf(module, declaration) : undefined;
    return cls && isModel(engine, cls) ? namesDerivedFromModel(engine, cls, newName) : [];
  },
  excuses(engine, module, rule, node) {
    const access = accessAt(rule, node);
    return access !== undefined && isGivenByConvention(engine, module, access);
  },
  members(engine, cls) {
    const making = makingOf(cls);
    if (making)
      return making.kind === ANNOTATED.kind
        ? annotationMembers(engine, cls)
        : isManager(engine, cls)
          ? managerMembers(engine, cls)
          : undefined;
    const own = (cls.module.isLibrary ? ownClassMembers(engine, cls) : undefined) ?? testCaseMembers(engine, cls);
    if (own) return own;
    return isModel(engine, cls)
      ? modelMembers(engine, cls)
      : new Map([...standingAlone(engine, cls, ['Meta', 'Media']), ...formMembers(engine, cls)]);
  },
  distantMembers: {
    find: (engine, cls, name) => distantMembersOf(engine, cls)?.find(engine, unmade(instanceOf(engine, cls)).of, name),
    names: (engine, cls) => distantMembersOf(engine, cls)?.names(engine, unmade(instanceOf(engine, cls)).of) ?? [],
  },
  result(cx, call) {
    const { engine } = cx;
    const { module } = cx.frame;
    const query = modelCallOf(engine, module, call.node, call.callee);
    if (!query) return call.callee.kind === 'class' ? resultOfClass(cx, call) : resultOfCallable(cx, call);
    checkPaths(cx, call, query);
    return resultOfQuery(engine, module, call.node, query);
  },
};

function distantMembersOf(engine: Engine, cls: Handle): DistantMembers | undefined {
  if (cls.fullName === 'django.conf.LazySettings') return SETTINGS;
  // What `form.fields` holds is of a subclass, which the form's own code knows.
  if (cls.fullName === 'django.forms.fields.Field') return ANY_MEMBER;
  if (isModel(engine, cls)) return MODEL_MEMBERS;
  const queryset = forwardedQuerysetOf(engine, cls);
  if (queryset && headerOf(engine, queryset.of).hasUnknownBase) return ANY_MEMBER;
  return headerOf(engine, cls).mro.some(({ of }) => FILLED_FROM_OUTSIDE.has(of.fullName)) ? ANY_MEMBER : undefined;
}

/** Middleware, the test client and `setattr` give these what attributes they like. */
const FILLED_FROM_OUTSIDE = new Set([
  'django.http.request.HttpRequest',
  'django.http.response.HttpResponseBase',
  'django.forms.widgets.MediaDefiningClass',
  'django.core.management.color.Style',
  'django.db.models.options.Options',
]);

function ownClassMembers(engine: Engine, cls: Handle): MemberMakers | undefined {
  const { unknown, never, any } = engine.types;
  const settable = (name: string, type: () => Type): [string, MemberMaker] => [
    name,
    () => attribute(engine, cls, name, type(), { accepts: any }),
  ];
  const user = settable('user', () => userOfRequest(engine));
  switch (cls.fullName) {
    case 'django.conf.LazySettings':
    case 'django.db.models.base.ModelBase': {
      // They take no name, and so leave the settings, or `objects`, to the members that we make.
      const shape = { parameters: [parameter('positionalOnly', 'name', never)], returnType: unknown };
      return new Map(['__getattr__', '__getattribute__'].map((name) => [name, () => method(engine, cls, name, shape)]));
    }
    case 'django.http.request.HttpRequest':
      return new Map([user]);
    case 'rest_framework.request.Request':
      // The project's parsers and authenticators decide these.
      return new Map([user, settable('data', () => unknown), settable('auth', () => unknown)]);
    default:
      return choiceMembers(engine, cls) ?? (moduleOf(cls).isStub ? adminMembers : unannotatedMembers)(engine, cls);
  }
}

/** A test's `client` is of its `client_class`. */
function testCaseMembers(engine: Engine, cls: Handle): MemberMakers | undefined {
  const written = valueInClass(engine, cls, 'client_class');
  if (!written || moduleOf(cls).isStub || classScopeOf(engine, cls)?.symbols.has('client')) return undefined;
  const client = (): Type =>
    typeSpelledBy(engine, operandTypeOf(engine, moduleOf(cls).frame, written)) ?? engine.types.unknown;
  return !isFrom(cls, 'django') && derivesFrom(engine, cls, 'django.test.SimpleTestCase')
    ? new Map([
        ['client', () => attribute(engine, cls, 'client', client(), { accepts: engine.types.any, standsAlone: true })],
      ])
    : undefined;
}

/** A view is often behind a login that we cannot see, so no error follows from the anonymous user. */
function userOfRequest(engine: Engine): Type {
  return loosened(
    engine,
    unionOf(engine, [userOf(engine), instanceNamed(engine, 'django.contrib.auth.models.AnonymousUser')]),
  );
}

function userOf(engine: Engine): InstanceType | UnknownType {
  const model = userModelOf(engine);
  return model ? defaultInstanceOf(engine, model) : engine.types.unknown;
}

function resultOfClass({ engine, frame }: Context, { node, callee }: FinishedCall): Type | undefined {
  const cls = classHeldBy(callee);
  if (!cls) return undefined;
  const { parent } = node;
  if (hidesNothing(engine, frame.module, node, cls)) return engine.types.unknown;
  if (
    parent?.kind === 'AnnotatedAssign' &&
    enclosingBody(parent)?.kind === 'ClassDef' &&
    kindOfFieldClass(engine, cls)
  ) {
    // In `name: str = CharField()`, the annotation is of the value.
    const declared = asInstance(annotationOf(engine, frame.module, parent.annotation).type);
    return declared && kindOfFieldClass(engine, declared.of) ? undefined : engine.types.any;
  }
  const isOfMany =
    booleanOf(keywordArgument(node.args, 'many')) &&
    derivesFrom(engine, cls, 'rest_framework.serializers.BaseSerializer');
  return isOfMany ? instanceNamed(engine, 'rest_framework.serializers.ListSerializer') : undefined;
}

function resultOfCallable(cx: Context, call: FinishedCall): Type | undefined {
  const { engine } = cx;
  const { node, callee } = call;
  const [first, second] = call.argumentTypes;
  const { unknown } = engine.types;
  if (!isFunctionLike(callee)) return undefined;
  const { declaration, boundTo, name } = signaturesOf(callee)[0]!.of;
  const saved = boundTo && modelSavedBy(engine, boundTo, declaration);
  if (saved) return saved;
  if (!isFrom(declaration, 'django')) return boundTo && resultOfOwnMethod(cx, boundTo, call);
  const receiver = boundTo?.kind === 'class' ? boundTo.of : unknown;
  const isOfAuth = declaration!.module.name === 'django.contrib.auth';
  switch (name) {
    case 'as_manager':
      return forwardingManager(engine, plainManager(engine), withoutVariables(engine, receiver));
    case 'from_queryset': {
      const made = forwardingManager(
        engine,
        withoutVariables(engine, receiver),
        first?.kind === 'class' ? first.of : unknown,
      );
      return made.kind === 'instance' ? classObject(engine, made, 'exact') : unknown;
    }
    case 'get_user_model':
      return exactClass(engine, userModelOf(engine));
    case 'authenticate':
      return isOfAuth ? loosened(engine, orNone(engine, userOf(engine))) : undefined;
    case 'get_user':
      return isOfAuth ? userOfRequest(engine) : undefined;
    case 'get_field':
      return boundTo && fieldOfOptions(engine, boundTo, first);
    // Only a subclass's may give `None`.
    case 'clean':
      return declaration!.parent?.name === 'BaseForm' ? loosened(engine, call.type) : undefined;
    case 'get_model': {
      // A migration's `apps` holds the models as they once were.
      if (
        declaration!.parent?.name !== 'Apps' ||
        enclosingFunction(node)?.parameters.some((each) => each.name.name === 'apps')
      )
        return unknown;
      const parts = [first, second].flatMap((each) => (each ? (stringValueOf(each) ?? '?') : []));
      return exactClass(engine, modelNamed(engine, parts.join('.')));
    }
    default:
      return undefined;
  }
}

/** `Model._meta.get_field(name)`, for which the stubs list every kind of field and relation. */
function fieldOfOptions(engine: Engine, options: Type, name: Type | undefined): Type {
  const model = asInstance(options.args[0])?.of;
  const fields = model && isModel(engine, model) ? fieldsOf(engine, model) : undefined;
  const field = name && fields?.get(stringValueOf(name) ?? '');
  // The stubs leave out much of what a field has.
  return field?.cls
    ? loosened(engine, unionOf(engine, [defaultInstanceOf(engine, field.cls), engine.types.unknown]))
    : engine.types.unknown;
}

function exactClass(engine: Engine, model: Handle | undefined): Type {
  return model ? bareClassObject(engine, model) : engine.types.unknown;
}

/** A class method of a generic class is bound to it with its variables still open. */
function withoutVariables(engine: Engine, type: Type): Type {
  return type.kind === 'instance' && type.flags & Contains.TypeVar ? defaultInstanceOf(engine, type.of) : type;
}

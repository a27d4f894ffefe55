/** Django and its REST framework, with their stubs or without. Nothing is run, the settings included. */

import { annotationOf } from '../../infer/annotations/annotation.js';
import { bareClassObject, defaultInstanceOf } from '../../infer/classes/generics.js';
import { headerOf } from '../../infer/classes/header.js';
import type { Context } from '../../infer/context.js';
import type { DistantMembers, FinishedCall, Framework } from '../../infer/framework.js';
import type { MemberMakers } from '../../infer/synthesis/methods.js';
import { method } from '../../infer/synthesis/methods.js';
import type { Engine } from '../../program/engine.js';
import { moduleOf } from '../../program/handles.js';
import { enclosingBody, enclosingFunction } from '../../syntax/enclosing.js';
import { booleanOf, keywordArgument } from '../../syntax/idioms.js';
import { classObject, instanceOf } from '../../types/construct.js';
import type { Handle } from '../../types/handle.js';
import { asInstance, isFunctionLike, isGradual, signaturesOf, stringValueOf } from '../../types/predicates.js';
import { parameter } from '../../types/signature.js';
import type { InstanceType, Type, UnknownType } from '../../types/type.js';
import { Contains } from '../../types/type.js';
import { loosened, unionOf } from '../../types/union.js';
import { classHeldBy, derivesFrom, instanceNamed, isFrom } from '../library.js';
import { ANY_MEMBER, attribute, makingOf, orNone, standingAlone, unmade } from '../making.js';
import { isModel, modelNamed, userModelOf } from './apps.js';
import { choiceMembers } from './choices.js';
import { kindOfFieldClass } from './fields.js';
import { formMembers } from './forms.js';
import { forwardedQuerysetOf, forwardingManager, isManager, managerMembers, plainManager } from './managers.js';
import { MODEL_MEMBERS, modelMembers } from './models.js';
import { checkPaths, modelCallOf, resultOfQuery, rowsBehind } from './queries.js';
import { ANNOTATED, annotationMembers, rowsOf, withRows } from './querysets.js';
import { SETTINGS } from './settings.js';
import { djangoSpellings, djangoSuggestions } from './spellings.js';
import { annotatedSignature, customaryBasesOf, customaryParametersOf, unannotatedMembers } from './unannotated.js';

export const DJANGO: Framework = {
  packages: ['django', 'rest_framework'],
  isDynamic: true,
  typeParameters: customaryParametersOf,
  bases: customaryBasesOf,
  signature: annotatedSignature,
  spellings: djangoSpellings,
  suggestions: djangoSuggestions,
  members(engine, cls) {
    const making = makingOf(cls);
    if (making)
      return making.kind === ANNOTATED.kind
        ? annotationMembers(engine, cls)
        : isManager(engine, cls)
          ? managerMembers(engine, cls)
          : undefined;
    const own = cls.module.isLibrary ? ownClassMembers(engine, cls) : undefined;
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
    if (!query) return call.callee.kind === 'class' ? resultOfClass(cx, call) : resultOfCallable(engine, call);
    checkPaths(cx, call, query);
    return resultOfQuery(engine, module, call.node, query);
  },
};

function distantMembersOf(engine: Engine, cls: Handle): DistantMembers | undefined {
  if (cls.fullName === 'django.conf.LazySettings') return SETTINGS;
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
  const { unknown, never } = engine.types;
  switch (cls.fullName) {
    case 'django.conf.LazySettings':
    case 'django.db.models.base.ModelBase': {
      // They take no name, and so leave the settings, or `objects`, to the members that we make.
      const shape = { parameters: [parameter('positionalOnly', 'name', never)], returnType: unknown };
      return new Map(['__getattr__', '__getattribute__'].map((name) => [name, () => method(engine, cls, name, shape)]));
    }
    case 'django.http.request.HttpRequest':
    case 'rest_framework.request.Request':
      return new Map([
        ['user', () => attribute(engine, cls, 'user', userOfRequest(engine), { accepts: engine.types.any })],
      ]);
    default:
      return choiceMembers(engine, cls) ?? (moduleOf(cls).isStub ? undefined : unannotatedMembers(engine, cls));
  }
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

function resultOfCallable(
  engine: Engine,
  { node, callee, argumentTypes: [first, second], type }: FinishedCall,
): Type | undefined {
  const { unknown } = engine.types;
  if (!isFunctionLike(callee)) return undefined;
  const { declaration, boundTo, name } = signaturesOf(callee)[0]!.of;
  if (!isFrom(declaration, 'django')) return boundTo && reboundResult(engine, boundTo, type);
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

function exactClass(engine: Engine, model: Handle | undefined): Type {
  return model ? bareClassObject(engine, model) : engine.types.unknown;
}

/** A class method of a generic class is bound to it with its variables still open. */
function withoutVariables(engine: Engine, type: Type): Type {
  return type.kind === 'instance' && type.flags & Contains.TypeVar ? defaultInstanceOf(engine, type.of) : type;
}

/** `def live(self) -> "StoryQuerySet"` says nothing of the model, which the receiver knows. */
function reboundResult(engine: Engine, receiver: Type, result: Type): Type | undefined {
  const given = result.kind === 'instance' ? rowsOf(engine, result) : undefined;
  const known = given && isGradual(given.model) && isGradual(given.row) ? rowsBehind(engine, receiver) : undefined;
  const isOwn =
    known &&
    !isGradual(known.model) &&
    unmade(known.queryset).of === unmade(given!.queryset).of &&
    !isFrom(unmade(known.queryset).of, 'django');
  return isOwn ? withRows(engine, given!.queryset, known.model, known.row) : undefined;
}

// Answers Typewell's own requests: a whole file's types, those of one place, members, symbols by name, and calls.

import { DefinitionList } from '../../python/ide/definition-data.js';
import { describeCalls } from '../../python/inspect/calls/describe.js';
import { callTargetOf } from '../../python/inspect/calls/sites.js';
import { describeExpressions, Listing } from '../../python/inspect/file-types.js';
import { memberSymbolsOf, membersOfSymbol } from '../../python/inspect/members.js';
import { type Found, lookUpSymbol } from '../../python/inspect/names.js';
import { describeEvidence, observedTypeOf } from '../../python/inspect/observed.js';
import { nodeAskedAt, type Question, subjectAskedAt, typeAskedAt } from '../../python/inspect/question.js';
import { withOthersLast } from '../../python/inspect/sightings.js';
import { describeSymbol } from '../../python/inspect/symbols.js';
import { TypeList } from '../../python/inspect/type-graph.js';
import { FileError } from '../../python/modules/files/file-system.js';
import type { Engine } from '../../python/program/engine.js';
import type { Module } from '../../python/program/module.js';
import type { Span, Node as SyntaxNode } from '../../python/syntax/tree.js';
import type { Project } from '../../python/workspace/project.js';
import { ErrorCode, ResponseError } from '../../runtime/transport/errors.js';
import { boolean, integer, node, optional, type Rule, record, string, uri } from '../../tsp/model.js';
import type { Node, Range } from '../../tsp/protocol.js';
import { rangeOf } from '../ranges.js';
import type { Session } from '../session.js';
import { type RequestHandler, type SnapshotRequest, snapshotRequest } from '../types/snapshot-request.js';
import {
  type CallsResult,
  ExtensionMethod,
  type FileTypesParams,
  type FileTypesResult,
  type MembersAtParams,
  type MembersResult,
  type NameParams,
  type NameResult,
  type NodeParams,
  type TypesAtResult,
} from './protocol.js';

type Answer<Result> = Result | Promise<Result>;

const fileParams = record({ uri, observed: optional(boolean), definitions: optional(boolean), snapshot: integer });
const nameParams = record({ name: string, fromUri: optional(uri), snapshot: integer });
const nodeParams = record({ arg: node, snapshot: integer });
const membersAtParams = record({ arg: node, type: optional(integer), snapshot: integer });
const membersParams: Rule = (params) => (isAboutNode(params) ? membersAtParams : nameParams)(params);

/** With no workspace folder, names are looked for as an unsaved document would import them. */
const NOWHERE = 'untitled:typewell';

export function extensionRequests(session: Session): [string, RequestHandler][] {
  const { getFileTypes, getTypesAt, getMembers, resolveName, findCalls } = ExtensionMethod;
  return [
    snapshotRequest<FileTypesParams>(session, getFileTypes, fileParams, (request) => fileTypes(session, request)),
    snapshotRequest<NodeParams>(session, getTypesAt, nodeParams, (request) => typesAt(session, request)),
    snapshotRequest<NameParams | NodeParams>(session, getMembers, membersParams, ({ params, run }) =>
      isAboutNode(params) ? membersAt(session, { params, run }) : membersByName(session, { params, run }),
    ),
    snapshotRequest<NameParams>(session, resolveName, nameParams, (request) =>
      aboutName(session, request, typeListFor(session), () => ({})),
    ),
    snapshotRequest<NameParams>(session, findCalls, nameParams, (request) => calls(session, request)),
  ];
}

function isAboutNode(params: unknown): params is NodeParams {
  return (params as Partial<NodeParams> | undefined)?.arg != null;
}

function fileTypes(session: Session, { params, run }: SnapshotRequest<FileTypesParams>): Answer<FileTypesResult> {
  const list = typeListFor(session);
  const listing = new Listing<FileTypesResult['expressions'][number]>();
  const behind = params.definitions ? new DefinitionList(list.locate) : undefined;
  const view = params.observed ? 'observed' : 'plain';
  return run(params.uri, ({ project: { finder }, engine, module }) => {
    checkReadable(session, module);
    const placeOf = (node: SyntaxNode): { range: Range; definitions?: number[] } => {
      const [range, definitions] = [rangeOf(module, node), behind?.indexesFor({ engine, finder, module }, node, view)];
      return definitions ? { range, definitions } : { range };
    };
    const expressions = describeExpressions(engine, module, list, placeOf, view, listing);
    return { types: list.types, expressions, ...(behind && { definitions: behind.definitions }) };
  });
}

function typesAt(session: Session, { params: { arg }, run }: SnapshotRequest<NodeParams>): Answer<TypesAtResult> {
  const list = typeListFor(session);
  return run(arg.uri, ({ engine, module }) => {
    checkReadable(session, module);
    return describeTypesAt(engine, module, spanOf(module, arg.range), list);
  });
}

function describeTypesAt(engine: Engine, module: Module, span: Span, list: TypeList<Node>): TypesAtResult {
  const subject = subjectAskedAt(engine, module, span);
  const result: TypesAtResult = { types: list.types, ...(subject && { range: rangeOf(module, subject) }) };
  const questions: Question[] = subject ? ['computed', 'declared', 'expected'] : ['expected'];
  for (const question of questions) {
    const type = typeAskedAt(engine, module, span, question);
    if (type) result[question] = list.refer(engine, type);
  }
  const asked = subject && nodeAskedAt(engine, module, span);
  const observed = asked && observedTypeOf(engine, module, asked);
  if (observed) result.observed = list.refer(engine, observed);
  const evidence = asked ? describeEvidence(engine, module, asked, list.locate) : [];
  return evidence.length > 0 ? { ...result, evidence } : result;
}

function membersAt(session: Session, { params, run }: SnapshotRequest<MembersAtParams>): Answer<MembersResult> {
  const { arg, type: index } = params;
  const [list, answered] = [typeListFor(session), typeListFor(session)];
  return run(arg.uri, ({ project, engine, module }) => {
    checkReadable(session, module);
    const span = spanOf(module, arg.range);
    if (index != null) describeTypesAt(engine, module, span, answered);
    const type = index == null ? typeAskedAt(engine, module, span, 'computed') : answered.originals[index];
    if (index != null && !type) throw new ResponseError(ErrorCode.InvalidParams, `There is no type ${index} here`);
    const members = type ? memberSymbolsOf(engine, type) : [];
    return { types: list.types, members: members.map((member) => describeSymbol(project, member, list)) };
  });
}

async function membersByName(session: Session, request: SnapshotRequest<NameParams>): Promise<MembersResult> {
  const list = typeListFor(session);
  const result = await aboutName(session, request, list, ({ project, symbol }) => ({
    members: membersOfSymbol(project.engine, symbol).map((member) => describeSymbol(project, member, list)),
  }));
  return { members: [], ...result };
}

/** A file at a time, so that other requests are answered in between. */
async function calls(session: Session, request: SnapshotRequest<NameParams>): Promise<CallsResult> {
  const list = typeListFor(session);
  const { target, ...result } = await aboutName(session, request, list, ({ project, symbol }) => ({
    target: callTargetOf(project.engine, symbol),
  }));
  if (!result.symbol) return { ...result, calls: [] };
  if (!target) throw new ResponseError(ErrorCode.InvalidParams, `"${request.params.name}" cannot be called`);

  const { workspace, uris } = session;
  const found: CallsResult['calls'][] = [];
  for (const path of new Set([...workspace.everySourceFile().files, ...workspace.openDocuments].sort()))
    found.push(
      await request.run(uris.uriOf(path), ({ engine, module }) => describeCalls(engine, module, target, list)),
    );
  return { ...result, calls: withOthersLast(found.flat()) };
}

function aboutName<More extends object>(
  session: Session,
  { params: { name, fromUri }, run }: SnapshotRequest<NameParams>,
  list: TypeList<Node>,
  tellMore: (found: Found<Project>) => More,
): Answer<NameResult & Partial<More>> {
  const { workspace, uris } = session;
  return run(fromUri ?? uris.uriOf(workspace.folders[0] ?? NOWHERE), ({ project }) => {
    const found = lookUpSymbol(workspace, project, name);
    const symbol = found.symbol ? describeSymbol(found.project, found.symbol, list) : null;
    const more = found.symbol ? tellMore(found) : { suggestions: found.suggestions };
    return { types: list.types, symbol, ...(more as Partial<More>) };
  });
}

/** One list serves all the slices of a request: its snapshot cannot change, and describing a type twice adds nothing. */
function typeListFor({ uris }: Session): TypeList<Node> {
  return new TypeList((module, span) => ({ uri: uris.uriOf(module.path), range: rangeOf(module, span) }));
}

function spanOf({ file: { lines } }: Module, range: Range): Span {
  const start = lines.offsetAt(range.start);
  return { start, end: Math.max(start, lines.offsetAt(range.end)) };
}

/** A file that is missing must not pass for one with no expressions. */
function checkReadable({ workspace }: Session, { path }: Module): void {
  try {
    workspace.readText(path);
  } catch (error) {
    throw error instanceof FileError ? new ResponseError(ErrorCode.InvalidParams, error.message) : error;
  }
}

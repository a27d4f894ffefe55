// Call hierarchies, type hierarchies and implementations. An item is found again by the position of its name.
import type * as lsp from 'vscode-languageserver-protocol';
import * as ide from '../../python/ide/hierarchy.js';
import type { Item } from '../../python/ide/outline.js';
import { targetAt } from '../../python/inspect/references.js';
import { rangeOf } from '../ranges.js';
import type { Token } from '../scheduler.js';
import { locationFor } from './navigation.js';
import { reachOf, searchFiles, streamFiles } from './search.js';
import type { Service } from './service.js';
import { symbolFor } from './symbols.js';

type HierarchyItem = lsp.CallHierarchyItem & lsp.TypeHierarchyItem;
type Items = Promise<HierarchyItem[] | null>;

export function prepareCallHierarchy(service: Service, params: lsp.CallHierarchyPrepareParams, token: Token): Items {
  return prepare(service, params, token, ['function', 'class']);
}

export function prepareTypeHierarchy(service: Service, params: lsp.TypeHierarchyPrepareParams, token: Token): Items {
  return prepare(service, params, token, ['class']);
}

export async function incomingCalls(
  service: Service,
  params: lsp.CallHierarchyIncomingCallsParams,
  token: Token,
): Promise<lsp.CallHierarchyIncomingCall[]> {
  const { item } = params;
  const isModule = item.selectionRange.end.line === 0 && item.selectionRange.end.character === 0;
  const callee = isModule ? undefined : await service.atCursor(token, cursorOn(item), ide.calleeAt);
  if (!callee) return [];
  const search = { title: 'Finding callers', token, params, ...reachOf(service, item.uri, callee.mentions) };
  return streamFiles(service, search, (file) =>
    ide.incomingCallsIn(file, callee).map(({ item: caller, spans }) => ({
      from: itemFor(service, caller),
      fromRanges: spans.map((span) => rangeOf(file.module, span)),
    })),
  );
}

export async function outgoingCalls(
  service: Service,
  { item }: lsp.CallHierarchyOutgoingCallsParams,
  token: Token,
): Promise<lsp.CallHierarchyOutgoingCall[]> {
  return service.atCursor(token, cursorOn(item), (file, offset) =>
    ide.outgoingCallsAt(file, offset).map(({ item: callee, spans }) => ({
      to: itemFor(service, callee),
      fromRanges: spans.map((span) => rangeOf(file.module, span)),
    })),
  );
}

export async function supertypes(service: Service, { item }: lsp.TypeHierarchySupertypesParams, token: Token): Items {
  return service.atCursor(token, cursorOn(item), (file, offset) =>
    ide.supertypesAt(file, offset).map((base) => itemFor(service, base)),
  );
}

export async function subtypes(service: Service, params: lsp.TypeHierarchySubtypesParams, token: Token): Items {
  const target = await service.atCursor(token, cursorOn(params.item), targetAt);
  if (!target) return null;
  const search = { title: 'Finding subclasses', token, params, ...reachOf(service, params.item.uri, [target]) };
  return streamFiles(service, search, (file) => ide.subtypesIn(file, target).map((each) => itemFor(service, each)));
}

/** The overrides of a member, or the subclasses of a class at any depth. */
export async function implementation(
  service: Service,
  params: lsp.ImplementationParams,
  token: Token,
): Promise<lsp.Location[]> {
  const { uri } = params.textDocument;
  const { member, cls } = await service.atCursor(token, params, (file, offset) => ({
    member: ide.memberTargetAt(file, offset),
    cls: ide.definitionsAt(file, offset, ['class']).length > 0 ? targetAt(file, offset) : undefined,
  }));
  if (cls) {
    // A file need not name a class to derive from it.
    const { paths } = reachOf(service, uri, [cls]);
    const search = { title: 'Finding subclasses', token, params, paths, mayMatter: () => true };
    return searchFiles(service, search, (file) =>
      ide.descendantsIn(file, cls).map((each) => locationFor(service, each)),
    );
  }
  if (!member) return [];
  const search = { title: 'Finding overrides', token, params, ...reachOf(service, uri, [member]) };
  return searchFiles(service, search, (file) =>
    ide.overridesIn(file, member).map((each) => locationFor(service, each)),
  );
}

async function prepare(
  service: Service,
  params: lsp.TextDocumentPositionParams,
  token: Token,
  kinds: readonly ('class' | 'function')[],
): Items {
  const items = await service.atCursor(token, params, (file, offset) =>
    ide.definitionsAt(file, offset, kinds).map((item) => itemFor(service, item)),
  );
  return items.length > 0 ? items : null;
}

function itemFor({ session }: Service, item: Item): HierarchyItem {
  return { ...symbolFor(item), uri: session.uris.uriOf(item.module.path), detail: item.module.name };
}

function cursorOn({ uri, selectionRange }: HierarchyItem): lsp.TextDocumentPositionParams {
  return { textDocument: { uri }, position: selectionRange.start };
}

import type * as lsp from 'vscode-languageserver-protocol';
import {
  type Action,
  annotationActions,
  importActions,
  isOnImport,
  organizeImportsActions,
  suppressionAction,
  undefinedNameAt,
  unusedImportActions,
} from '../../python/ide/code-actions.js';
import { valueAt } from '../../python/modules/settings/documents.js';
import { RULES } from '../../python/rules.js';
import type { Token } from '../scheduler.js';
import type { Indexes } from './indexes.js';
import { checkVersion } from './parts.js';
import { spanOf, textEditOf } from './ranges.js';
import { offsetOf, type Service } from './service.js';
import { workspaceEditOf } from './workspace-edit.js';

const HINT = 4;
const ORGANIZE = 'source.organizeImports';

export async function codeAction(
  service: Service,
  params: lsp.CodeActionParams,
  token: Token,
  indexes: Indexes,
): Promise<lsp.CodeAction[]> {
  const {
    textDocument: { uri },
    range,
    context,
  } = params;
  const abilities = service.client.textDocument?.codeAction;
  const problems = (context.diagnostics ?? []).filter(
    ({ code, severity }) => RULES.has(String(code)) && severity !== HINT,
  );
  const isWanted = (kind: string | undefined): boolean =>
    context.only?.some((only) => `${kind}.`.startsWith(only && `${only}.`)) ?? true;
  const { session } = service;
  const mayOrganize =
    isWanted(ORGANIZE) &&
    valueAt(session.settingsAt(session.uris.pathOf(uri)), 'pyright', 'disableOrganizeImports') !== true;
  const version = service.versionOf(uri);
  // An undefined name is mended whether the cursor is on it, or its problem is among those sent.
  const { names, project } = await service.inDocument(token, uri, (file, analysis) => {
    const starts = [
      range.start,
      ...problems.filter(({ code }) => code === 'reportUndefinedVariable').map((each) => each.range.start),
    ];
    return {
      names: new Set(starts.flatMap((start) => undefinedNameAt(file, offsetOf(file, start)) ?? [])),
      project: analysis.project,
    };
  });
  const entry = names.size > 0 ? indexes.of(project) : undefined;
  await entry?.building;
  checkVersion(service, uri, version);

  const actions = await service.inDocument(token, uri, (file) => {
    const { module } = file;
    const span = spanOf(module, range);
    const as =
      (kind: string, extra: Partial<lsp.CodeAction> = {}) =>
      ({ title, edits }: Action): lsp.CodeAction => ({
        title,
        kind,
        edit: workspaceEditOf(
          service,
          edits.map((edit) => ({ uri, edit: textEditOf(module, edit) })),
        ),
        ...extra,
      });
    const imports = [...names].flatMap((name) => {
      const found = importActions(
        file,
        entry!.index.find(name, module.path).filter((each) => each.name === name),
      );
      return found.map(
        as('quickfix', found.length === 1 && abilities?.isPreferredSupport ? { isPreferred: true } : {}),
      );
    });
    const suppressions = problems.flatMap((problem) => {
      const action = suppressionAction(module.file, spanOf(module, problem.range), String(problem.code));
      return action ? as('quickfix', { diagnostics: [problem] })(action) : [];
    });
    return [
      ...imports,
      ...unusedImportActions(file, span).map(as('quickfix')),
      ...(mayOrganize && (context.only || isOnImport(file, span.start)) ? organizeImportsActions(file) : []).map(
        as(ORGANIZE),
      ),
      ...annotationActions(file, span.start).map(as('refactor.rewrite')),
      ...new Map(suppressions.map((action) => [JSON.stringify(action.edit), action])).values(),
    ];
  });
  return actions.filter(({ kind }) => isWanted(kind));
}

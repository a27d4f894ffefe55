// Quick fixes, refactorings and the actions on a whole file.
import type * as lsp from 'vscode-languageserver-protocol';
import { diagnosticsOf } from '../../python/check/diagnostics.js';
import { ACTION_KINDS, type Action, type ActionKind } from '../../python/edit/action.js';
import { annotationActions, importActions, isOnImport, organizingActions } from '../../python/edit/actions.js';
import type { Outcome } from '../../python/edit/change.js';
import { castActions, FIXABLE_RULES, fixAll, fixesFor } from '../../python/edit/fixes.js';
import { completionsAt, refactoringsAt } from '../../python/edit/refactor/actions.js';
import { missingImportActions, undefinedNameAt } from '../../python/ide/code-actions.js';
import type { File } from '../../python/ide/file.js';
import { valueAt } from '../../python/modules/settings/documents.js';
import { RULES } from '../../python/rules.js';
import { spanOf } from '../ranges.js';
import type { Token } from '../scheduler.js';
import type { Analysis } from '../session.js';
import type { Indexes } from './indexes.js';
import { checkVersion } from './parts.js';
import { type Errand, lookAtDisk, refusal, runPlan } from './plans.js';
import { offsetOf, type Service } from './service.js';
import { canApply, warnOfDoubts, workspaceEditOf } from './workspace-edit.js';

const HINT = 4;
const AUTOMATIC = 2;

type Offer = Action & { readonly problem?: lsp.Diagnostic };

/** What a client hands back to have an action worked out. Its positions are ours, and not in the client's encoding. */
interface Ticket {
  readonly params: lsp.CodeActionParams;
  readonly version: number | undefined;
}

export async function codeAction(
  service: Service,
  params: lsp.CodeActionParams,
  token: Token,
  indexes: Indexes,
): Promise<lsp.CodeAction[]> {
  const { textDocument, range, context } = params;
  const abilities = service.client.textDocument?.codeAction;
  const mayWait = abilities?.dataSupport && abilities.resolveSupport?.properties.includes('edit');
  const isAsked = context.triggerKind !== AUTOMATIC;
  const version = service.versionOf(textDocument.uri);
  const { offers, errand } = await offersAt(service, params, token, indexes);
  const actions = new Map<string, lsp.CodeAction>();
  for (const offer of offers) {
    const { title, kind, problem } = offer;
    if ('plan' in offer && offer.isCostly && (mayWait || !isAsked)) {
      const data: Ticket = { params: { textDocument, range, context: { diagnostics: [], only: [kind] } }, version };
      if (mayWait) actions.set(title, { title, kind, data });
      continue;
    }
    const outcome = await outcomeOf(service, errand, offer);
    if (outcome.kind === 'refusal') {
      const explains = abilities?.disabledSupport && isAsked && kind.startsWith('refactor');
      if (explains) actions.set(title, { title, kind, disabled: { reason: outcome.reason } });
    } else if (outcome.edits.length > 0) {
      const edit = workspaceEditOf(service, outcome);
      // The server is not told when such an action is chosen, so the title is the place for a doubt.
      const [doubt] = outcome.doubts;
      actions.set(JSON.stringify(edit) + kind, {
        title: doubt ? `${title} (check: ${doubt.reason})` : title,
        kind,
        edit,
        ...(problem && { diagnostics: [problem] }),
        ...(offer.isPreferred && abilities?.isPreferredSupport && { isPreferred: true }),
      });
    }
  }
  return [...actions.values()];
}

export async function resolveCodeAction(
  service: Service,
  action: lsp.CodeAction,
  token: Token,
  indexes: Indexes,
): Promise<lsp.CodeAction> {
  const { params, version } = (action.data ?? {}) as Partial<Ticket>;
  if (action.edit || !params) return action;
  checkVersion(service, params.textDocument.uri, version);
  lookAtDisk(service);
  const { offers, errand } = await offersAt(service, params, token, indexes);
  const offer = offers.find(({ title }) => title === action.title);
  if (!offer) throw refusal('The action no longer applies');
  const outcome = await outcomeOf(service, { ...errand, title: action.title }, offer);
  if (outcome.kind === 'refusal') throw refusal(outcome.reason);
  warnOfDoubts(service, outcome);
  return { ...action, edit: workspaceEditOf(service, outcome) };
}

async function outcomeOf(service: Service, errand: Errand, offer: Offer): Promise<Outcome> {
  const outcome = 'outcome' in offer ? offer.outcome : await runPlan(service, errand, offer.plan);
  return outcome.kind === 'change' && !canApply(service, outcome)
    ? { kind: 'refusal', reason: 'This editor cannot be asked to create a file' }
    : outcome;
}

async function offersAt(
  service: Service,
  params: lsp.CodeActionParams,
  token: Token,
  indexes: Indexes,
): Promise<{ offers: Offer[]; errand: Errand }> {
  const { textDocument, range, context } = params;
  const { uri } = textDocument;
  const version = service.versionOf(uri);
  // An undefined name is mended whether the cursor is on it, or its problem is among those sent.
  const { names, project } = await service.inDocument(token, uri, (file, analysis) => {
    const undefinedOnes = (context.diagnostics ?? []).filter(({ code }) => code === 'reportUndefinedVariable');
    const starts = [range.start, ...undefinedOnes.map((each) => each.range.start)];
    return {
      names: new Set(starts.flatMap((start) => undefinedNameAt(file, offsetOf(file, start)) ?? [])),
      project: analysis.project,
    };
  });
  const entry = names.size > 0 ? indexes.of(project) : undefined;
  await entry?.building;
  checkVersion(service, uri, version);

  return service.inDocument(token, uri, (file, analysis) => {
    const { path } = file.module;
    const imports = [...names].flatMap((name) =>
      missingImportActions(
        file,
        entry!.index.find(name, path).filter((each) => each.name === name),
      ),
    );
    const offers = [...imports, ...actionsAt(service, file, analysis, params)].filter(({ kind }) =>
      isWanted(context, kind),
    );
    return {
      offers,
      errand: { title: 'Preparing an edit', token, params: {}, path, snapshot: service.session.snapshot },
    };
  });
}

function actionsAt(
  { session }: Service,
  file: File,
  { project }: Analysis,
  { range, context }: lsp.CodeActionParams,
): Offer[] {
  const { engine, module } = file;
  const { path } = module;
  const span = spanOf(module, range);
  const problems = (context.diagnostics ?? []).filter(
    ({ code, severity }) => RULES.has(String(code)) && severity !== HINT,
  );
  const fixes = problems.flatMap((problem) => {
    const finding = { ...spanOf(module, problem.range), rule: String(problem.code), message: String(problem.message) };
    return fixesFor(file, finding).map((action) => ({ ...action, problem }));
  });
  const isSuppression = ({ title }: Action): boolean => title.startsWith('Suppress');
  const mayOrganize =
    isWanted(context, 'source.organizeImports') &&
    (context.only || isOnImport(file, span.start)) &&
    valueAt(session.settingsAt(path), 'pyright', 'disableOrganizeImports') !== true;
  const mayFixAll =
    isWanted(context, 'source.fixAll') &&
    (context.only || problems.some(({ code }) => FIXABLE_RULES.includes(String(code))));
  const findings = mayFixAll
    ? diagnosticsOf(engine, module, project.settings).filter(({ severity }) => severity !== 'hint')
    : [];
  return [
    ...fixes.filter((each) => !isSuppression(each)),
    ...(isWanted(context, 'quickfix') ? completionsAt(file, span.start) : []),
    ...importActions(file, span),
    ...castActions(file, span.start),
    ...(mayOrganize ? organizingActions(file) : []),
    ...(mayFixAll
      ? [
          {
            title: 'Fix all that is safe to fix',
            kind: 'source.fixAll',
            plan: (codebase) => fixAll(codebase, path, findings),
          } satisfies Action,
        ]
      : []),
    ...annotationActions(file, span.start),
    ...(ACTION_KINDS.some((kind) => kind.startsWith('refactor') && isWanted(context, kind))
      ? refactoringsAt(file, span)
      : []),
    ...fixes.filter(isSuppression),
  ];
}

function isWanted({ only }: lsp.CodeActionContext, kind: ActionKind): boolean {
  return only?.some((wanted) => `${kind}.`.startsWith(wanted && `${wanted}.`)) ?? true;
}

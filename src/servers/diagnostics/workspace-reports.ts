// The reports on every file of the folders whose `diagnosticMode` is `workspace`, whether they are pulled or pushed.
import { MemoryAllowance } from '../../python/check/memory.js';
import { valueAt } from '../../python/modules/settings/documents.js';
import type { Features } from '../../runtime/server-interface.js';
import { isResponseError, stackOf } from '../../runtime/transport/errors.js';
import type { Token } from '../scheduler.js';
import type { Session } from '../session.js';
import { type Report, reportOn } from './report.js';

export class WorkspaceReports {
  readonly dispose: () => void;
  readonly #features: Features;
  readonly #session: Session;
  /** Those that were made since the last change. The engine knows which of the others still hold. */
  readonly #reports = new Map<string, Report>();
  readonly #allowance = new MemoryAllowance();
  #listing: { readonly revision: number; readonly files: readonly string[] } | undefined;

  constructor(features: Features, session: Session) {
    this.#features = features;
    this.#session = session;
    this.dispose = session.workspace.onChange(() => this.#reports.clear());
  }

  get files(): readonly string[] {
    const { workspace } = this.#session;
    const wanted = workspace.folders.filter((folder) => this.#isWanted(folder));
    if (wanted.length === 0) return [];
    const { revision } = workspace;
    if (this.#listing?.revision !== revision) this.#listing = { revision, files: workspace.sourceFiles().files };
    const { files } = this.#listing;
    return wanted.length === workspace.folders.length ? files : files.filter((path) => this.#isWanted(path));
  }

  /** Undefined if it was never made, or a change may have altered it. */
  keptFor(path: string): Report | undefined {
    return this.#reports.get(path);
  }

  /** Undefined if the check failed, which is logged. */
  async reportFor(path: string, token: Token): Promise<Report | undefined> {
    const { logging } = this.#features;
    try {
      return (
        this.keptFor(path) ??
        (await this.#session.runInBackground(token, path, (analysis) => {
          const report = reportOn(this.#features, this.#session, analysis, { hints: false });
          this.#reports.set(path, report);
          this.#allowance.charge(analysis.engine, analysis.module);
          return report;
        }))
      );
    } catch (error) {
      if (isResponseError(error)) throw error;
      logging.error(stackOf(error));
      return undefined;
    }
  }

  #isWanted(path: string): boolean {
    const settings = this.#session.settingsAt(path);
    const mode = valueAt(settings, 'analysis', 'diagnosticMode');
    return mode === undefined ? valueAt(settings, 'pyright', 'openFilesOnly') === false : mode === 'workspace';
  }
}

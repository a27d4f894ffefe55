// Documentation in the form that the client shows, with what only an interpreter knows filled in.
import type { MarkupContent, MarkupKind } from 'vscode-languageserver-protocol';
import type { Documentation } from '../../python/ide/documentation.js';
import { markdownOf } from '../../python/ide/markdown.js';
import type { Project } from '../../python/workspace/project.js';
import { endsWithin } from '../../runtime/transport/scheduling.js';
import type { Session } from '../session.js';

/** The docstrings of a compiled module of the standard library, by dotted names within it. It never rejects. */
export type CompiledDocstrings = (project: Project, module: string) => Promise<ReadonlyMap<string, string>>;

type Docstrings = ReadonlyMap<string, string>;

/** A slow interpreter's docstrings are left for the next time that they are wanted. */
const PATIENCE_MS = 1000;
const MAX_REMEMBERED = 2000;

export class Documenter {
  readonly #session: Session;
  readonly #read: CompiledDocstrings | undefined;
  readonly #compiled = new WeakMap<Project, Map<string, Docstrings | Promise<unknown>>>();
  readonly #markdown = new Map<string, string>();

  constructor(session: Session, read: CompiledDocstrings | undefined) {
    this.#session = session;
    this.#read = read;
  }

  /** `uri` is the document in which it is wanted. */
  textOf(uri: string, documentation: Documentation): string | undefined | Promise<string | undefined> {
    if (typeof documentation !== 'object') return documentation;
    if (!this.#read) return undefined;
    const { module, name } = documentation;
    const project = this.#session.projectOf(this.#session.uris.pathOf(uri));
    const modules = this.#compiled.get(project) ?? new Map<string, Docstrings | Promise<unknown>>();
    this.#compiled.set(project, modules);
    if (!modules.has(module)) {
      const reading = this.#read(project, module).then((docstrings) => modules.set(module, docstrings));
      modules.set(module, endsWithin(PATIENCE_MS, reading));
    }
    const lookUp = (): string | undefined => {
      const docstrings = modules.get(module);
      return docstrings instanceof Promise ? undefined : docstrings?.get(name);
    };
    const known = modules.get(module);
    return known instanceof Promise ? known.then(lookUp) : lookUp();
  }

  /** `formats` are those that the client takes, best first. */
  render(text: string, formats: readonly MarkupKind[] | undefined): MarkupContent {
    if (formatAmong(formats) === 'plaintext') return { kind: 'plaintext', value: text };
    if (this.#markdown.size >= MAX_REMEMBERED) this.#markdown.clear();
    const value = this.#markdown.get(text) ?? markdownOf(text);
    this.#markdown.set(text, value);
    return { kind: 'markdown', value };
  }
}

export function formatAmong(formats: readonly MarkupKind[] | undefined): MarkupKind {
  return formats?.[0] === 'markdown' ? 'markdown' : 'plaintext';
}

// Keeps three things in step: the project on screen, the shelf, and the address with its history.
import { byId } from '../dom.js';
import { EXAMPLES } from '../examples/index.js';
import { notify } from '../notice.js';
import { isStorageBlocked, storage } from '../storage.js';
import { downloadProjects } from './download.js';
import { fragmentFor, isShared, projectIn } from './link.js';
import type { Project } from './project.js';
import { Shelf } from './shelf.js';
import type { Revision } from './store.js';
import { Trash } from './trash.js';

export interface Screen {
  readonly project: Omit<Project, 'title'>;
  load(project: Project): void;
  /** Takes over another state of the same project, and keeps the cursor. */
  follow(project: Project): void;
}

/** What an entry of the browser's history shows. With none, it shows the link in its address. */
type Place = { readonly id: string } | { readonly example: string } | null;

export class Desk extends EventTarget {
  readonly shelf = new Shelf(storage);
  readonly trash = new Trash(() => this.#announce());
  #place: Place = null;
  /** Counts the moves to other projects, so that a link that was slow to unpack does not undo a later one. */
  #moves = 0;

  constructor(private readonly screen: Screen) {
    super();
  }

  get project(): Project {
    return { ...this.screen.project, title: this.shelf.current.project.title };
  }

  async start(): Promise<void> {
    await this.#followAddress();
    addEventListener('popstate', () => void this.#followAddress());
    // A page that comes back from the browser's cache has missed its events.
    for (const type of ['storage', 'pageshow']) addEventListener(type, () => this.#catchUp());
    addEventListener('beforeunload', (event) => this.shelf.refused.length > 0 && event.preventDefault());
    byId('rescue').onclick = () => {
      const { refused } = this.shelf;
      downloadProjects(refused.length > 0 ? refused.map(({ project }) => project) : [this.project]);
    };
  }

  /** Stores what is on screen. */
  keep(changes: Partial<Project> = {}): void {
    this.shelf.edit({ ...this.project, ...changes });
    this.#catchUp();
    this.#recordEdit();
  }

  open(revision: Revision): void {
    this.shelf.open(revision);
    this.#show({ id: this.shelf.current.id }, 'pushState');
  }

  openExample(title: string): void {
    this.#showExample(title, 'pushState');
  }

  create(project: Project): void {
    this.open(this.shelf.add(project));
  }

  delete(revision: Revision): void {
    const { id, project } = revision;
    const wasOpen = this.shelf.current.stamp === revision.stamp;
    this.shelf.remove(revision);
    if (wasOpen) this.#showLatest();
    this.trash.add(project.title, () => {
      const restored = this.shelf.add(project, id);
      if (wasOpen) this.open(restored);
    });
  }

  async share(): Promise<void> {
    const { project } = this;
    const moves = this.#moves;
    const address = new URL(await fragmentFor(project), location.href).href;
    if (moves === this.#moves) history.replaceState(this.#place, '', address);
    const caveat = project.wheels.length > 0 ? ' It does not hold the wheels.' : '';
    try {
      await navigator.clipboard.writeText(address);
      notify(`Copied a link to this code.${caveat}`);
    } catch {
      notify(`The link is in the address bar.${caveat}`);
    }
  }

  async #followAddress(): Promise<void> {
    const place: Place = history.state;
    const revision = place && 'id' in place && this.shelf.find(place.id);
    if (revision) {
      this.shelf.open(revision);
      this.#show(place);
    } else if (isShared(location.hash)) await this.#showLink();
    else if (place && 'example' in place) this.#showExample(place.example);
    else this.#showLatest();
  }

  async #showLink(): Promise<void> {
    const moves = ++this.#moves;
    const project = await projectIn(location.hash).catch(() => undefined);
    if (moves !== this.#moves) return;
    if (project) {
      this.shelf.preview(project);
      this.#show(null);
      return;
    }
    notify('This link is damaged, or was cut short.');
    if (this.#place) history.replaceState(this.#place, '', plainAddress());
    else if (!this.shelf.current) this.#showLatest();
  }

  #showLatest(): void {
    const [latest] = this.shelf.list();
    if (!latest) {
      this.#showExample(EXAMPLES[0]!.title, 'replaceState');
      return;
    }
    this.shelf.open(latest);
    this.#show({ id: this.shelf.current.id }, 'replaceState');
  }

  #showExample(title: string, record?: 'pushState' | 'replaceState'): void {
    this.shelf.preview(EXAMPLES.find((example) => example.title === title) ?? EXAMPLES[0]!);
    this.#show({ example: title }, record);
  }

  #show(place: Place, record?: 'pushState' | 'replaceState'): void {
    this.#moves++;
    this.#place = place;
    if (record) history[record](place, '', plainAddress());
    this.screen.load(this.shelf.current.project);
    this.#announce();
  }

  #catchUp(): void {
    const outcome = this.shelf.catchUp();
    const { project } = this.shelf.current;
    if (outcome === 'followed') this.screen.follow(project);
    if (outcome === 'forked') notify(`Another tab changed this project too. Yours goes on as ${project.title}.`);
    if (outcome === 'deleted')
      notify('Another tab deleted this project.', { label: 'Keep it', run: () => this.keep() });
    if (outcome === 'followed' || outcome === 'forked') this.#recordEdit();
    this.#announce();
  }

  /** After an edit, the address no longer stands for an example or a link. Browsers ration changes to the history. */
  #recordEdit(): void {
    const { id } = this.shelf.current;
    this.#moves++;
    this.#place = { id };
    if (location.hash || history.state?.id !== id) history.replaceState(this.#place, '', plainAddress());
  }

  #announce(): void {
    const { refused, current } = this.shelf;
    const isBlocked = isStorageBlocked();
    byId('unstored').hidden = refused.length === 0 && !isBlocked;
    const warning = isBlocked
      ? 'This browser blocks storage, so your work lasts only while this page is open.'
      : "This browser's storage is full or blocked, so your latest work lasts only while this page is open.";
    // A screen reader would say it again at each key.
    if (byId('unstored-reason').textContent !== warning) byId('unstored-reason').textContent = warning;
    byId('project-title').textContent = current.project.title;
    document.title = `${current.project.title} · Typewell playground`;
    this.dispatchEvent(new Event('change'));
  }
}

function plainAddress(): string {
  return location.pathname + location.search;
}

// The list of projects, with the open one's name and wheels, and what was deleted.
import { button, byId, element, labelled } from '../dom.js';
import type { Desk } from './desk.js';
import { download, downloadProjects } from './download.js';
import { timeOf } from './ids.js';
import { MAX_TITLE_LENGTH, type Project, toProject, type Wheel } from './project.js';
import type { Revision } from './store.js';

const MAX_GLIMPSE_LENGTH = 120;

export class ProjectsDialog {
  readonly #dialog = byId<HTMLDialogElement>('projects');
  readonly #title = byId<HTMLInputElement>('title');

  constructor(
    private readonly desk: Desk,
    private readonly deleteWheel: (wheel: Wheel) => void,
  ) {
    const dialog = this.#dialog;
    byId('show-projects').onclick = () => {
      dialog.showModal();
      this.#draw();
    };
    byId('close-projects').onclick = () => dialog.close();
    // Only the backdrop is the dialog's own: its content covers the rest.
    dialog.onmousedown = ({ target }) => void (target === dialog && dialog.close());
    byId('new-project').onclick = () => {
      dialog.close();
      desk.create(toProject({ files: [{ name: 'main.py', text: '' }] }, 'Untitled'));
    };
    byId('download-project').onclick = () => downloadProjects([desk.project]);
    this.#title.maxLength = MAX_TITLE_LENGTH;
    this.#title.oninput = () => this.#title.value.trim() && desk.keep({ title: this.#title.value.trim() });
    this.#title.onkeydown = (event) => {
      if (event.key !== 'Enter' || event.isComposing) return;
      event.preventDefault();
      dialog.close();
    };
    desk.addEventListener('change', () => dialog.open && this.#draw());
  }

  #draw(): void {
    const { shelf, trash } = this.desk;
    const { title, wheels } = shelf.current.project;
    if (document.activeElement !== this.#title) this.#title.value = title;
    const focused = document.activeElement?.ariaLabel;
    fill('wheel-list', wheels.map(this.#wheelRow, this));
    fill('project-list', [...shelf.list().map(this.#projectRow, this), ...unreadableRows(shelf.unreadable())]);
    fill(
      'deleted-list',
      trash.items.map(({ label, restore }) =>
        element('li', '', element('span', 'what', label), rowButton('Restore', label, restore)),
      ),
    );
    if (!focused || this.#dialog.contains(document.activeElement)) return;
    const buttons = [...this.#dialog.querySelectorAll<HTMLElement>('li button')];
    (buttons.find(({ ariaLabel }) => ariaLabel === focused) ?? byId('close-projects')).focus();
  }

  #wheelRow(wheel: Wheel): HTMLElement {
    const label = `${wheel.name} ${wheel.version}`;
    const remove = rowButton('Delete', label, () => this.deleteWheel(wheel));
    return element('li', '', element('code', 'what', label), remove);
  }

  #projectRow(revision: Revision): HTMLElement {
    const { desk } = this;
    const { project, stamp } = revision;
    const open = (): void => {
      this.#dialog.close();
      if (stamp !== desk.shelf.current.stamp) desk.open(revision);
    };
    const count = project.files.length;
    const time = new Date(timeOf(stamp)).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'short' });
    const summary = button(
      'what',
      open,
      element('strong', '', project.title),
      desk.shelf.refused.includes(revision) && element('span', 'badge warning', 'not stored'),
      element('small', '', `${count} ${count === 1 ? 'file' : 'files'} · ${time}`),
      element('code', '', glimpseOf(project)),
    );
    summary.ariaCurrent = String(stamp === desk.shelf.current.stamp);
    return element(
      'li',
      '',
      labelled(summary, `Open ${project.title}`),
      rowButton('Download', project.title, () => downloadProjects([project])),
      rowButton('Delete', project.title, () => desk.delete(revision)),
    );
  }
}

/** The line that was last edited tells projects apart better than their first, which an example gave them all. */
function glimpseOf({ files, active, cursor }: Project): string {
  const { text } = files.find(({ name }) => name === active)!;
  const start = text.slice(0, cursor).trimEnd().lastIndexOf('\n') + 1;
  return text
    .slice(start, start + MAX_GLIMPSE_LENGTH)
    .trimStart()
    .split('\n', 1)[0]!;
}

function unreadableRows(texts: Record<string, string>): HTMLElement[] {
  return Object.entries(texts).map(([key, text]) => {
    const what = element('span', 'what', 'A project that is damaged, or from a later Typewell');
    const save = rowButton('Download', key, () => download(new File([text], `${key}.json`)));
    return element('li', '', what, save);
  });
}

/** Rows move up as one goes, and the second click of a double click would hit the next. */
function rowButton(verb: string, subject: string, action: () => void): HTMLElement {
  const made = button('quiet', ({ detail }) => detail < 2 && action(), verb);
  return labelled(made, `${verb} ${subject}`);
}

function fill(id: string, rows: readonly HTMLElement[]): void {
  byId(id).replaceChildren(...rows);
}

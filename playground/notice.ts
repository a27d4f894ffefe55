// Short messages at the foot of the page, perhaps with a way to undo what they tell of.
import { button, byId, element, labelled } from './dom.js';

const SHOWN_MS = 6000;

interface Action {
  readonly label: string;
  run(): void;
}

/** One with an action stays until it is used or dismissed. Returns the function that dismisses it. */
export function notify(text: string, action?: Action): () => void {
  if (action) return notifyUntilDismissed(text, action);
  const notice = show(text);
  setTimeout(() => notice.remove(), SHOWN_MS);
  return () => notice.remove();
}

export function notifyUntilDismissed(text: string, action?: Action): () => void {
  const notice = show(text);
  const dismiss = (): void => notice.remove();
  if (action) {
    const act = ({ detail }: MouseEvent): void => {
      // The next notice has moved under the pointer.
      if (detail > 1) return;
      dismiss();
      action.run();
    };
    notice.append(button('quiet action', act, action.label));
  }
  notice.append(labelled(button('quiet', dismiss, '×'), 'Dismiss'));
  return dismiss;
}

/** The style sheet shows the last few, and the others as those go. */
function show(text: string): HTMLElement {
  const notices = byId('notice');
  for (const other of [...notices.children]) if (other.textContent === text) other.remove();
  return notices.appendChild(element('div', '', element('span', '', text)));
}

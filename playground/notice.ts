// A short message at the foot of the page, perhaps with a way to undo what it tells of.
import { button, byId, element } from './dom.js';

const SHOWN_MS = 6000;

/** One with an action stays until it is used or dismissed. */
export function notify(text: string, action?: { label: string; run(): void }): void {
  const notice = element('div', '', element('span', '', text));
  const dismiss = (): void => notice.remove();
  if (action) {
    const act = (): void => {
      dismiss();
      action.run();
    };
    notice.append(
      button('quiet', act, action.label),
      Object.assign(button('quiet', dismiss, '×'), { ariaLabel: 'Dismiss' }),
    );
  } else setTimeout(dismiss, SHOWN_MS);
  byId('notice').replaceChildren(notice);
}

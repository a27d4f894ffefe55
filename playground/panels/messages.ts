// The JSON-RPC messages between the page and the worker. A request and its response share a row.
import { byId, disclosure, element } from '../dom.js';
import type { Direction, Message } from '../server/worker-server.js';

/** Of those that the filter shows, and as many again of the others. */
const MAX_ROWS = 300;
const MAX_SHOWN_LENGTH = 50_000;

interface Exchange {
  readonly first: Message;
  readonly start: number;
  readonly duration: HTMLElement;
  readonly body: HTMLElement;
  response?: Message;
}

export class MessageLog {
  readonly #list = byId('messages');
  readonly #filter = byId<HTMLInputElement>('message-filter');
  /** Each side numbers its own requests, so the key has the direction too. */
  readonly #open = new Map<string, Exchange>();

  constructor() {
    byId('clear-messages').onclick = () => {
      this.#list.replaceChildren();
      this.#explainBlank();
    };
    this.#filter.oninput = () => {
      for (const row of this.#list.querySelectorAll('li')) this.#applyFilter(row);
      this.#explainBlank();
    };
  }

  record(direction: Direction, message: Message): void {
    if (message.method) this.#begin(direction, message);
    else this.#complete(`${direction === 'sent' ? 'received' : 'sent'} ${message.id}`, message);
  }

  /** The worker is gone, and with it every answer that was to come. */
  abandon(): void {
    for (const { duration } of this.#open.values()) duration.textContent = 'lost';
    this.#open.clear();
  }

  #begin(direction: Direction, first: Message): void {
    const isRequest = first.id !== undefined;
    const duration = element('span', 'duration', isRequest && '…');
    const exchange: Exchange = { first, start: performance.now(), duration, body: element('div', 'payloads') };
    if (isRequest) this.#open.set(`${direction} ${first.id}`, exchange);

    const arrow = element('span', `arrow ${direction}`, isRequest ? '⇄' : direction === 'sent' ? '→' : '←');
    arrow.title = `${isRequest ? 'A request' : 'A notification'} ${direction === 'sent' ? 'to' : 'from'} the server`;
    const time = element('span', 'time', `${(exchange.start / 1000).toFixed(2)} s`);
    const summary = element('summary', '', time, arrow, methodName(first.method!), duration);
    const row = element(
      'li',
      '',
      disclosure(summary, () => fillBody(exchange)),
    );
    row.dataset.method = first.method;
    this.#applyFilter(row);
    this.#insert(row);
  }

  /** An open row is never dropped, and what is being read does not move. */
  #insert(row: HTMLElement): void {
    const list = this.#list;
    const shown = 'li:not([hidden])';
    const anchor =
      list.querySelector(`${shown}:has([open])`) ?? (list.scrollTop > 0 ? list.querySelector(shown) : null);
    const before = anchor?.getBoundingClientRect().top ?? 0;
    // A short list could not be scrolled far enough, so it gets room at its end.
    list.classList.toggle('held', anchor !== null);
    list.prepend(row);
    const closed = list.querySelectorAll(`${row.hidden ? 'li[hidden]' : shown}:not(:has([open]))`);
    if (closed.length > MAX_ROWS) closed[closed.length - 1]!.remove();
    if (anchor) list.scrollTop += anchor.getBoundingClientRect().top - before;
    this.#explainBlank();
  }

  #explainBlank(): void {
    const filter = this.#filter.value.trim();
    const isBlank = this.#list.querySelector('li:not([hidden])') === null;
    Object.assign(byId('no-messages'), {
      hidden: !isBlank,
      textContent: filter ? `No method has "${filter}" in its name` : 'No messages',
    });
  }

  #complete(key: string, response: Message): void {
    const exchange = this.#open.get(key);
    if (!exchange) return;
    this.#open.delete(key);
    exchange.response = response;
    const elapsed = performance.now() - exchange.start;
    const failure = response.error ? `error ${response.error.code} · ` : '';
    exchange.duration.textContent = `${failure}${elapsed.toFixed(elapsed < 10 ? 1 : 0)} ms`;
    exchange.duration.classList.toggle('failed', failure !== '');
    if (exchange.body.isConnected) fillBody(exchange);
  }

  #applyFilter(row: HTMLElement): void {
    row.hidden = !row.dataset.method!.toLowerCase().includes(this.#filter.value.trim().toLowerCase());
  }
}

function methodName(method: string): HTMLElement {
  const cut = method.indexOf('/') + 1;
  return element('span', 'method', element('span', 'family', method.slice(0, cut)), method.slice(cut));
}

function fillBody({ first, response, body }: Exchange): HTMLElement {
  const request = payload(first.id === undefined ? 'Notification' : 'Request', first);
  body.replaceChildren(...request, ...(response ? payload('Response', response) : []));
  return body;
}

function payload(title: string, message: Message): HTMLElement[] {
  const json = JSON.stringify(
    message,
    (_, value) => (value instanceof Uint8Array ? `${value.length} bytes` : value),
    2,
  );
  const excess = json.length - MAX_SHOWN_LENGTH;
  const rest = excess > 0 && `\n… and ${excess} more characters`;
  return [element('h3', '', title), element('pre', '', json.slice(0, MAX_SHOWN_LENGTH), rest)];
}

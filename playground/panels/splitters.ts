// The gaps between the panels, which can be dragged or moved by the arrow keys.
import { byId } from '../dom.js';
import { storage } from '../storage.js';

/** Each sets the CSS property of its name: the percentage of the width or the height that comes before it. */
const SPLITTERS = [
  { name: 'columns', usual: 64, keys: ['ArrowLeft', 'ArrowRight'] },
  { name: 'rows', usual: 58, keys: ['ArrowUp', 'ArrowDown'] },
] as const;

const [LEAST, MOST] = [10, 90];
const STEP = 4;

export function makeResizable(): void {
  const main = document.querySelector('main')!;
  for (const { name, usual, keys } of SPLITTERS) {
    const splitter = byId(`split-${name}`);
    let share = Number(storage.get(name)) || usual;
    const show = (wanted: number): void => {
      share = Math.min(MOST, Math.max(LEAST, wanted));
      main.style.setProperty(`--${name}`, String(share));
      splitter.ariaValueNow = share.toFixed();
    };
    const move = (wanted: number): void => {
      show(wanted);
      storage.set(name, share.toFixed(1));
    };
    show(share);
    splitter.ondblclick = () => move(usual);
    splitter.onpointerdown = ({ pointerId }) => splitter.setPointerCapture(pointerId);
    splitter.onpointermove = ({ pointerId, clientX, clientY }) => {
      if (!splitter.hasPointerCapture(pointerId)) return;
      const { left, top, width, height } = main.getBoundingClientRect();
      move(100 * (name === 'columns' ? (clientX - left) / width : (clientY - top) / height));
    };
    splitter.onkeydown = (event) => {
      if (event.key !== keys[0] && event.key !== keys[1]) return;
      event.preventDefault();
      move(share + (event.key === keys[0] ? -STEP : STEP));
    };
  }
}

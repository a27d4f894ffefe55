// Light or dark. This runs before the first paint, so that the other theme never flashes.
import { storage } from './storage.js';

const system = matchMedia('(prefers-color-scheme: dark)');
let chosen = storage.get('theme');

const isDark = (): boolean => (chosen ? chosen === 'dark' : system.matches);

function showTheme(): void {
  document.documentElement.dataset.theme = isDark() ? 'dark' : 'light';
  document.getElementById('theme')?.setAttribute('aria-pressed', String(isDark()));
}

showTheme();
system.addEventListener('change', showTheme);
document.addEventListener('DOMContentLoaded', () => {
  showTheme();
  document.getElementById('theme')!.addEventListener('click', () => {
    chosen = isDark() ? 'light' : 'dark';
    storage.set('theme', chosen);
    showTheme();
  });
});

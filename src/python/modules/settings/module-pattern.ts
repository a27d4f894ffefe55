/** Dotted names in which `*` stands for any number of parts, or none: `shop.*` covers `shop` and `shop.cart.items`. */
import { matchesSequence } from './path-pattern.js';

export function isModulePattern(text: string): boolean {
  return text.split('.').every((part) => /^(?:\*|[^\s*?!/\\]+)$/.test(part));
}

export function matchesModule(pattern: string, name: string): boolean {
  return matchesSequence(pattern.split('.'), name.split('.'), '*', (wanted, found) => wanted === found);
}

/** The last pattern that matches decides, and one that starts with `!` says no. */
export function listsModule(patterns: readonly string[], name: string): boolean {
  const last = patterns.findLast((pattern) => matchesModule(pattern.replace(/^!/, ''), name));
  return last !== undefined && !last.startsWith('!');
}

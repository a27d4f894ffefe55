/** The comments of a file, which the tree leaves out. */

import type { ParsedFile } from './parse.js';
import { endOfLine } from './scanning/characters.js';
import { skipAnyString } from './scanning/string-extent.js';
import type { Span } from './tree.js';

/** Its range runs from the `#` to the end of the line. */
export interface Comment extends Span {
  /** What follows the `#`. */
  readonly text: string;
}

/** In source order, but for those inside the fields of f-strings. Parses no body, and remembers nothing. */
export function commentsOf({ text }: ParsedFile): Comment[] {
  const comments: Comment[] = [];
  const landmark = /[#'"]/g;
  while (landmark.test(text)) {
    const start = landmark.lastIndex - 1;
    const isComment = text[start] === '#';
    const end = isComment ? endOfLine(text, start) : skipAnyString(text, start, text.length);
    if (isComment) comments.push({ start, end, text: text.slice(start + 1, end) });
    landmark.lastIndex = end;
  }
  return comments;
}

/** What may be typed at a cursor. The place decides which sources of names are asked. */

import { computedTypeOf, isTypeExpression } from '../../infer/answers.js';
import { referenceAt } from '../../inspect/reference-at.js';
import { smallestNodeCovering } from '../../syntax/locate.js';
import { parsedAnnotationOf } from '../../syntax/quoted-annotation.js';
import type { Expression, Node, Span, StringLiteral } from '../../syntax/tree.js';
import { commentBefore, endOfCodeBefore, scopeAt } from '../cursor.js';
import type { ExportIndex } from '../export-index.js';
import type { File } from '../file.js';
import type { Description } from '../hover.js';
import { matchQuality } from '../matching.js';
import { type Candidate, keywordCandidates, type Prompt } from './candidate.js';
import {
  classKeywordCandidates,
  expectedValueCandidates,
  keywordArgumentCandidates,
  stringCandidates,
} from './expected.js';
import { frameworkCandidates } from './frameworks.js';
import { importCandidates, unimportedCandidates } from './imports.js';
import { continuationCandidates, reservedWordCandidates } from './keywords.js';
import { memberCandidates } from './members.js';
import { nameCandidates, publicNameCandidates } from './names.js';
import { familiarityAt } from './nearby.js';
import { overrideCandidates } from './overrides.js';
import { type Role, ranked } from './ranking.js';

export interface Completions {
  /** The word before the cursor, which a candidate replaces. */
  readonly span: Span;
  /** Best first. */
  readonly candidates: readonly Candidate[];
  /** Any name will do here, so one that has yet to be imported would too. */
  readonly takesImports: boolean;
}

interface Offer extends Pick<Completions, 'candidates' | 'takesImports'> {
  /** What stands before the dot. */
  readonly receiver?: Expression;
  readonly role?: Role | undefined;
}

/** Without an index, no name is offered that has yet to be imported. */
export function completionsAt(file: File, offset: number, index?: ExportIndex): Completions {
  const start = startOfWord(file.module.file.text, offset);
  const typed = file.module.file.text.slice(start, offset);
  const prompt = { ...file, start, offset, wants: (name: string) => matchQuality(typed, name) !== undefined };
  const { candidates, takesImports, receiver, role } = offerAt(prompt);
  const unimported = index && takesImports && typed ? unimportedCandidates(prompt, index, candidates) : [];
  const setting = { typed, role, familiarity: familiarityAt(prompt, receiver) };
  return { span: { start, end: offset }, candidates: ranked([...candidates, ...unimported], setting), takesImports };
}

/** Of the candidate with this label for the word that begins at `start`, however much of it has been typed since. */
export function describeCandidate(file: File, start: number, label: string): Description | undefined {
  const prompt = { ...file, start, offset: start, wants: (name: string) => name === label };
  return offerAt(prompt)
    .candidates.find((candidate) => candidate.label === label)
    ?.describe?.();
}

function offerAt(prompt: Prompt): Offer {
  const { module, start, offset } = prompt;
  const { text, lines } = module.file;
  const only = (candidates: Candidate[]): Offer => ({ candidates, takesImports: false });
  const node = smallestNodeCovering(module.file, Math.max(start - 1, 0), offset);
  if (node.kind === 'String' && isInside(text, node, offset)) return offerInString(prompt, node);
  if (
    node.kind === 'FormattedString' &&
    isInside(text, node, offset) &&
    !/\{[^{}!:]*$/.test(text.slice(node.start, start).replaceAll('{{', ''))
  )
    return only([]);
  const isInField = hasAncestor(node, 'FormattedString');
  if ((!isInField && commentBefore(module.file, offset) !== undefined) || /\d/.test(text.slice(start, offset)[0] ?? ''))
    return only([]);

  const ofImport = importCandidates(prompt);
  if (ofImport) return only(ofImport);
  const end = endOfCodeBefore(module.file, start);
  const before = end > 0 ? smallestNodeCovering(module.file, end - 1, end) : undefined;
  const line = text.slice(lines.startOf(lines.lineAt(start)), start);
  if (text[end - 1] === '.' && before?.kind === 'Attribute') {
    const role = roleAt(prompt, line.replace(/(?<![\w.])[\w.]+$/, ''));
    return { ...only(memberCandidates(prompt, before.value)), receiver: before.value, role };
  }
  if (/[.'"]$/.test(line)) return only([]);
  if (/\bdef\s+$/.test(line)) return only(overrideCandidates(prompt));
  const defined = before?.kind === 'Parameter' ? before.parent : before;
  if (defined?.kind === 'FunctionDef' && isAtParameterName(prompt, before))
    return only(frameworkCandidates(prompt, defined));
  if (/\b(?:class|as)\s+$/.test(line) || /\bfor\s+(?:\w+\s*,\s*)*$/.test(line) || isAtParameterName(prompt, before))
    return only([]);
  if (/^\s*async\s+$/.test(line)) return only(keywordCandidates(prompt, ['def', 'for', 'with']));
  if (/[\w)\]}'"]\s+$/.test(line) && !ENDS_IN_KEYWORD.test(line)) return only(continuationCandidates(prompt, line));

  const scope = scopeAt(module, start);
  const contextual = [
    ...expectedValueCandidates(prompt),
    ...keywordArgumentCandidates(prompt),
    ...classKeywordCandidates(prompt),
  ];
  return {
    candidates: [...contextual, ...nameCandidates(prompt, scope), ...reservedWordCandidates(prompt, scope, line)],
    takesImports: true,
    role: roleAt(prompt, line),
  };
}

/** `line` is the text before the word. */
function roleAt({ engine, module, start, offset }: Prompt, line: string): Role | undefined {
  if (/^\s*@$/.test(line)) return 'decorator';
  if (/\b(?:raise\s+|except\*?\s*(?:\([\w\s.,]*)?)$/.test(line)) return 'exception';
  if (/(?:->|^\s*class\s[^(]*\([\w\s.,]*|\bdef\s.*\w:|\bisinstance\([\w.]+,\s*\(?)\s*$/.test(line)) return 'type';
  const word = smallestNodeCovering(module.file, start, offset);
  return word.kind === 'Name' && isTypeExpression(engine, module, word) ? 'type' : undefined;
}

const ENDS_IN_KEYWORD =
  /\b(?:and|assert|await|case|del|elif|else|except|from|global|if|in|is|match|nonlocal|not|or|raise|return|while|with|yield)\s+$/;

function offerInString(prompt: Prompt, node: StringLiteral): Offer {
  const { engine, module, start } = prompt;
  if (isInDunderAll(node)) return { candidates: publicNameCandidates(prompt), takesImports: false };
  computedTypeOf(engine, module, node);
  const inner = parsedAnnotationOf(node) && referenceAt(prompt, start);
  if (inner?.kind === 'Name')
    return { candidates: nameCandidates(prompt, module.bound.scopeAround(node)), takesImports: false };
  const receiver = inner?.parent?.kind === 'Attribute' && inner.kind === 'Identifier' ? inner.parent.value : undefined;
  return {
    candidates: receiver
      ? memberCandidates(prompt, receiver)
      : [...stringCandidates(prompt, node), ...frameworkCandidates(prompt, node)],
    takesImports: false,
  };
}

function isInDunderAll({ parent }: StringLiteral): boolean {
  const statement = parent?.kind === 'List' || parent?.kind === 'Tuple' ? parent.parent : undefined;
  const target =
    statement?.kind === 'Assign' ? statement.targets[0] : statement && 'target' in statement && statement.target;
  return !!target && target.kind === 'Name' && target.name === '__all__';
}

function isInside(text: string, { start, end }: Span, offset: number): boolean {
  const quote = /^\w*(['"])/.exec(text.slice(start, start + 3));
  if (!quote || offset < start + quote[0].length) return false;
  const isClosed = end > start + quote[0].length && text[end - 1] === quote[1];
  return offset < end || !isClosed;
}

function isAtParameterName({ module, start }: Prompt, before: Node | undefined): boolean {
  const isInHeader = before?.kind === 'FunctionDef' || before?.kind === 'Lambda' || before?.kind === 'Parameter';
  return (
    isInHeader && /(?:[(,*]|lambda)$/.test(module.file.text.slice(before.start, endOfCodeBefore(module.file, start)))
  );
}

function hasAncestor(node: Node | undefined, kind: Node['kind']): boolean {
  return node !== undefined && (node.kind === kind || hasAncestor(node.parent, kind));
}

function startOfWord(text: string, offset: number): number {
  const LONGEST_WORD = 200;
  const before = text.slice(Math.max(offset - LONGEST_WORD, 0), offset);
  return offset - /(?<!\p{XID_Continue})\p{XID_Continue}*$/u.exec(before)![0].length;
}

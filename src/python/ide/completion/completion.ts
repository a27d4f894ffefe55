/** What may be typed at a cursor. The place decides which sources of names are asked. */
import { computedTypeOf } from '../../infer/answers.js';
import { smallestNodeCovering } from '../../syntax/locate.js';
import { parsedAnnotationOf } from '../../syntax/quoted-annotation.js';
import type { Node, Span, StringLiteral } from '../../syntax/tree.js';
import { commentBefore, endOfCodeBefore, scopeAt } from '../cursor.js';
import type { ExportIndex } from '../export-index.js';
import { type File, referenceAt } from '../file.js';
import type { Description } from '../hover.js';
import { matchQuality, Quality } from '../matching.js';
import { type Candidate, keywordCandidates, type Prompt, Tier } from './candidate.js';
import { expectedValueCandidates, keywordArgumentCandidates, stringCandidates } from './expected.js';
import { importCandidates, unimportedCandidates } from './imports.js';
import { reservedWordCandidates } from './keywords.js';
import { memberCandidates } from './members.js';
import { nameCandidates } from './names.js';
import { overrideCandidates } from './overrides.js';

export interface Completions {
  /** The word before the cursor, which a candidate replaces. */
  readonly span: Span;
  /** Best first. */
  readonly candidates: readonly Candidate[];
  /** Any name will do here, so one that has yet to be imported would too. */
  readonly takesImports: boolean;
}

type Offer = Pick<Completions, 'candidates' | 'takesImports'>;

/** Without an index, no name is offered that has yet to be imported. */
export function completionsAt(file: File, offset: number, index?: ExportIndex): Completions {
  const start = startOfWord(file.module.file.text, offset);
  const typed = file.module.file.text.slice(start, offset);
  const prompt = { ...file, start, offset, wants: (name: string) => matchQuality(typed, name) !== undefined };
  const { candidates, takesImports } = offerAt(prompt);
  const unimported = index && takesImports && typed ? unimportedCandidates(prompt, index, candidates) : [];
  return { span: { start, end: offset }, candidates: ranked([...candidates, ...unimported], typed), takesImports };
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
  if (text[end - 1] === '.' && before?.kind === 'Attribute') return only(memberCandidates(prompt, before.value));
  const line = text.slice(lines.startOf(lines.lineAt(start)), start);
  if (/[.'"]$/.test(line)) return only([]);
  if (/\bdef\s+$/.test(line)) return only(overrideCandidates(prompt));
  if (/\b(?:class|as)\s+$/.test(line) || /\bfor\s+(?:\w+\s*,\s*)*$/.test(line) || isAtParameterName(prompt, before))
    return only([]);
  if (/^\s*async\s+$/.test(line)) return only(keywordCandidates(prompt, ['def', 'for', 'with']));
  if (/[\w)\]}'"]\s+$/.test(line) && !ENDS_IN_KEYWORD.test(line)) return only(keywordCandidates(prompt, CONTINUATIONS));

  const scope = scopeAt(module, start);
  const contextual = [...expectedValueCandidates(prompt), ...keywordArgumentCandidates(prompt)];
  return {
    candidates: [...contextual, ...nameCandidates(prompt, scope), ...reservedWordCandidates(prompt, scope, line)],
    takesImports: true,
  };
}

/** What may follow a finished expression. */
const CONTINUATIONS = ['and', 'as', 'async', 'else', 'for', 'from', 'if', 'in', 'is', 'not', 'or'];
const ENDS_IN_KEYWORD =
  /\b(?:and|assert|await|case|del|elif|else|except|from|global|if|in|is|match|nonlocal|not|or|raise|return|while|with|yield)\s+$/;

function offerInString(prompt: Prompt, node: StringLiteral): Offer {
  const { engine, module, start } = prompt;
  computedTypeOf(engine, module, node);
  const inner = parsedAnnotationOf(node) && referenceAt(prompt, start);
  if (inner?.kind === 'Name')
    return { candidates: nameCandidates(prompt, module.bound.scopeAround(node)), takesImports: false };
  const receiver = inner?.parent?.kind === 'Attribute' && inner.kind === 'Identifier' ? inner.parent.value : undefined;
  return {
    candidates: receiver ? memberCandidates(prompt, receiver) : stringCandidates(prompt, node),
    takesImports: false,
  };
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

/** A name that starts as typed beats one that does not, unless it has yet to be imported. Then the tier decides. */
function ranked(candidates: readonly Candidate[], typed: string): Candidate[] {
  const scored = candidates.map((candidate, index) => {
    const quality = candidate.span ? Quality.Prefix : (matchQuality(typed, candidate.label) ?? Quality.Prefix);
    const fit =
      candidate.tier === Tier.Unimported
        ? Quality.Part + quality / 10 - 0.5
        : Math.max(quality, Quality.PrefixInOtherCase);
    // These come in a telling order already: that of their declarations, or of the search for imports.
    const isOrdered = candidate.tier <= Tier.Keyword || candidate.tier === Tier.Unimported;
    return {
      candidate,
      index,
      score: fit * 1000 + candidate.tier * 10 + quality,
      key: isOrdered ? '' : candidate.label.toLowerCase(),
    };
  });
  scored.sort((a, b) => a.score - b.score || (a.key === b.key ? a.index - b.index : a.key < b.key ? -1 : 1));
  return scored.map(({ candidate }) => candidate);
}

import { sideOf, type DiffSpan } from './rows';

export type Highlight = 'syntax' | 'bullet' | 'link' | 'code' | 'strong';

export interface Piece {
  readonly text: string;
  readonly highlight?: Highlight | undefined;
}

export interface HighlightedSpan extends DiffSpan {
  readonly pieces: readonly Piece[];
}

const MAX_LENGTH = 4000;
const LEAD = /^[ \t>]*(?:#{1,6} |(?:[-*+]|\d{1,9}[.)]) (?:\[[ -~]\] )?)?/;
const BULLET = /^[ \t>]*[-*+](?= )/;
/** Each has three groups: what opens it, its text, and what closes it. A link's address counts as closing it. */
const MARKUP: readonly (readonly [Highlight, RegExp])[] = [
  ['strong', /(\*\*)([^*]+)(\*\*)/g],
  ['link', /(!?\[)([^[\]]*)(\]\([^()]*\))/g],
  ['link', /(!?\[\[(?:[^[\]|]*\|)?)([^[\]]+)(\]\])/g],
  ['code', /(`)([^`]+)(`)/g],
];

/** Splits spans where their look changes, as an editor colours source. No character is dropped or interpreted. */
export function highlight(spans: readonly DiffSpan[], isProse: boolean): HighlightedSpan[] {
  const length = spans.reduce((sum, { text }) => sum + text.length, 0);
  if (!isProse || length > MAX_LENGTH)
    return spans.map((span) => ({ ...span, pieces: [{ text: span.text }] }));
  const before = spans.some(({ kind }) => kind === 'removed') ? highlightsOf(sideOf(spans, 'removed')) : [];
  const after = highlightsOf(sideOf(spans, 'added'));
  let [old, fresh] = [0, 0];
  return spans.map(({ kind, text }) => {
    const [highlights, offset] = kind === 'removed' ? [before, old] : [after, fresh];
    if (kind !== 'added') old += text.length;
    if (kind !== 'removed') fresh += text.length;
    const pieces: Piece[] = [];
    for (let [start, end] = [0, 1]; end <= text.length; end++) {
      if (end < text.length && highlights[offset + end] === highlights[offset + start]) continue;
      pieces.push({ text: text.slice(start, end), highlight: highlights[offset + start] });
      start = end;
    }
    return { kind, text, pieces };
  });
}

function highlightsOf(text: string): (Highlight | undefined)[] {
  const highlights = new Array<Highlight | undefined>(text.length).fill(undefined);
  highlights.fill('syntax', 0, LEAD.exec(text)?.[0].length ?? 0);
  const bullet = BULLET.exec(text)?.[0].length;
  if (bullet) highlights[bullet - 1] = 'bullet';
  for (const [name, pattern] of MARKUP) {
    for (const { index, 0: whole, 1: opening = '', 2: inner = '' } of text.matchAll(pattern)) {
      highlights.fill('syntax', index, index + whole.length);
      highlights.fill(name, index + opening.length, index + opening.length + inner.length);
    }
  }
  return highlights;
}

import { shorten } from '../../base/text/inert';

export interface ContextSection {
  readonly title: string;
  readonly lines: readonly string[];
  /** The section's share of the budget, relative to the other sections. */
  readonly weight: number;
  /** Tells the agent how to get the rest, after `given` lines were included. */
  rest(given: number): string;
}

export interface Fitted {
  readonly text: string;
  /** The sections that are not there in full, each with how many of its lines are missing. */
  readonly cut: { readonly title: string; readonly lines: number }[];
}

interface Piece {
  readonly text: string;
  readonly given: number;
}

/** A section cut shorter than this many characters would be useless. */
const LEAST_ROOM = 240;

/**
 * Fits sections to a budget. Short ones stay whole, long ones share the rest, and any that cannot fit are only named.
 */
export function fitToBudget(sections: readonly ContextSection[], budget: number): Fitted {
  for (let count = sections.length; ; count--) {
    const left = sections.slice(count).map(({ title }) => title);
    const footer =
      left.length > 0 ? shorten(`[Left out (${left.length}): ${left.join(', ')}]`, LEAST_ROOM / 2) : '';
    const pieces = shareOut(sections.slice(0, count), budget - footer.length);
    if (!pieces) continue;
    return {
      text: (sections.map((section) => pieces.get(section)?.text ?? '').join('') + footer).trimEnd(),
      cut: sections
        .map((section) => ({
          title: section.title,
          lines: section.lines.length - (pieces.get(section)?.given ?? 0),
        }))
        .filter(({ lines }) => lines > 0),
    };
  }
}

/**
 * Shares out the budget from the smallest need to the largest, so that what a section does not use goes to the next.
 */
function shareOut(
  sections: readonly ContextSection[],
  budget: number,
): Map<ContextSection, Piece> | undefined {
  const byNeed = sections
    .map((section) => ({ section, whole: framed(section, section.lines) }))
    .sort((a, b) => a.whole.length / a.section.weight - b.whole.length / b.section.weight);
  const pieces = new Map<ContextSection, Piece>();
  let [room, weights] = [budget, sections.reduce((sum, { weight }) => sum + weight, 0)];
  for (const { section, whole } of byNeed) {
    const share = Math.floor((room * section.weight) / weights);
    const piece =
      whole.length <= share ? { text: whole, given: section.lines.length } : startOf(section, share);
    if (!piece) return undefined;
    pieces.set(section, piece);
    room -= piece.text.length;
    weights -= section.weight;
  }
  return pieces;
}

/** The start of a section, cut at a whole line, since half a rule can say the opposite of the rule. */
function startOf(section: ContextSection, share: number): Piece | undefined {
  const notice = (given: number) => `[Cut here. ${section.rest(given)}]`;
  let room = share - framed(section, [notice(section.lines.length)]).length;
  if (share < LEAST_ROOM || room < 0) return undefined;
  const given = section.lines.findIndex((line) => (room -= line.length + 1) < 0);
  return { text: framed(section, [...section.lines.slice(0, given), notice(given)]), given };
}

/** Puts a title on a section. It is not a Markdown heading, which would be confused with the notes' own headings. */
function framed({ title }: ContextSection, lines: readonly string[]): string {
  return `=== ${title} ===\n${lines.join('\n')}\n\n`;
}

import { titleOf } from '../../base/paths';
import { toPlainCaseless } from '../../base/text/normalize';
import { escapeRegExp } from '../../base/text/patterns';
import { countIn, ENOUGH_HITS, fitIn, INFLECTED, nearnessOf, WHOLE_WORD } from './hits';
import type { SearchTerm } from './query';
import { searchKey } from './search-key';
import type { SearchNote } from './search-note';
import type { Tally } from './tally';

/** BM25's `k1` and `b`, and the floor of BM25+, which keeps one hit in a long note from counting for nothing. */
const SATURATION = 1.2;
const FOR_LENGTH = 0.75;
const FOR_ANY_HIT = 0.5;

const IN_TITLE = 2;
/** Added to that when the query makes up the whole title. */
const FILLS_TITLE = 2;
const IN_ALIAS = 2;
/** Two neighbours in the query count once more where they are neighbours in the note. */
const SIDE_BY_SIDE = WHOLE_WORD;
/** Low enough that no count of hits with other accents beats one with the accents typed. */
const OTHER_ACCENTS = 0.4;
/** More than any note can score in other ways. */
const FOR_NAME = 1e9;

/**
 * Scores the tallied notes, each given by its place. A note's terms add up as in BM25, with more for those in its names
 * and for neighbours. The sum is cut to the share of the query that the note holds, and raised if it has it word for word.
 */
export class Scorer {
  private readonly totalWeight: number;
  private readonly usualLength: number;
  private readonly isSeveralWords: boolean;
  /** Properties are parsed only where the query looks like a whole value. */
  private readonly asValue: RegExp;

  constructor(
    private readonly notes: readonly SearchNote[],
    private readonly tallies: readonly Tally[],
    private readonly whole: SearchTerm,
  ) {
    this.totalWeight = tallies.reduce((sum, { weight }) => sum + weight, 0);
    this.usualLength = notes.reduce((sum, { key }) => sum + key.length, 1) / notes.length;
    this.isSeveralWords = tallies.length > 1 || tallies[0]?.term.plain.key !== whole.plain.key;
    this.asValue = new RegExp(`[:[,"'-] *${escapeRegExp(whole.plain.key)} *(?:["',\\]#\\r\\n]|$)`);
  }

  /** With `isCeiling`, gives the most that the note could score, which takes no look at its text. */
  scoreAt(at: number, isCeiling: boolean): number {
    const note = this.notes[at] as SearchNote;
    const damping = SATURATION * (1 - FOR_LENGTH + (FOR_LENGTH * note.key.length) / this.usualLength);
    let score = 0;
    let titleScore = 0;
    let titleBytes = 0;
    let heldWeight = 0;
    let held = 0;
    let isInAlias = false;
    let before: Tally | undefined;
    for (const tally of this.tallies) {
      const { term, weight } = tally;
      const text = tally.inText[at] ?? 0;
      const title = tally.inTitle[at] ?? 0;
      const alias = tally.inAlias[at] ?? 0;
      if (text + title === 0) continue;
      const fromText = isCeiling ? text * bm25(ENOUGH_HITS, damping) : inText(note, term, text, damping);
      score += weight * (fromText + IN_ALIAS * alias);
      titleScore += weight * (isCeiling ? title : inTitle(note, term, title));
      titleBytes += (title / WHOLE_WORD) * (term.plain.key.length + 1);
      if (before) {
        const near = isCeiling ? 1 : nearness(note, before.term, term);
        score += SIDE_BY_SIDE * Math.min(weight, before.weight) * near;
      }
      heldWeight += (weight * Math.min(INFLECTED, Math.max(text, title))) / INFLECTED;
      held++;
      isInAlias ||= alias > 0;
      before = tally;
    }
    score += titleScore * (IN_TITLE + FILLS_TITLE * Math.min(1, titleBytes / (note.titleKey.length + 1)));
    score *= heldWeight / this.totalWeight;
    if (held < this.tallies.length) return score;

    const { plain } = this.whole;
    if (this.isSeveralWords) score += heldWeight * (isCeiling ? WHOLE_WORD : fitIn(plain, note.key));
    const mayBeNamed = note.titleKey === plain.key || (isInAlias && this.asValue.test(note.namesKey));
    return mayBeNamed ? score + FOR_NAME * namingOf(note, this.whole) : score;
  }
}

function bm25(count: number, damping: number): number {
  return FOR_ANY_HIT + (count * (SATURATION + 1)) / (count + damping);
}

function inText(
  note: SearchNote,
  { plain, accented, tag }: SearchTerm,
  fit: number,
  damping: number,
): number {
  if (fit === 0) return 0;
  if (tag !== null && note.hasTag(tag)) return fit * bm25(ENOUGH_HITS, damping);
  const anyAccents = fit * bm25(countIn(plain, note.key, fit), damping);
  // A word in Chinese has no accents to differ in, and the accented key may have to be read from the disk.
  if (accented === plain && (!note.hasAccents || /^[\xe4-\xe9]/.test(plain.key))) return anyAccents;
  const typed = Math.min(fit, fitIn(accented, note.accentedKey));
  const asTyped = typed && typed * bm25(countIn(accented, note.accentedKey, typed), damping);
  return Math.max(OTHER_ACCENTS * anyAccents, asTyped);
}

function inTitle(note: SearchNote, { accented, mayBeInPath }: SearchTerm, fit: number): number {
  if (fit === 0 || mayBeInPath) return fit;
  return Math.max(OTHER_ACCENTS * fit, Math.min(fit, fitIn(accented, note.accentedTitleKey)));
}

function nearness(note: SearchNote, { plain: first }: SearchTerm, { plain: second }: SearchTerm): number {
  const inName = nearnessOf(first, second, note.titleKey);
  return inName === 1 ? inName : Math.max(inName, nearnessOf(first, second, note.key));
}

/** Rates how surely the query is a note's name. The spelling as typed counts most, and a title beats an alias. */
function namingOf(note: SearchNote, { typed, plain }: SearchTerm): number {
  const fit = (name: string) =>
    toPlainCaseless(name.trim()) === toPlainCaseless(typed)
      ? 4
      : searchKey(name.trim()) === plain.key
        ? 2
        : 0;
  const byTitle = fit(titleOf(note.path));
  return byTitle === 4 ? byTitle : Math.max(byTitle, ...note.names.map((name) => fit(name) - 1));
}

import { isMarkdown, nameOf } from '../../base/paths';
import { linesOf } from '../../base/text/lines';
import { toComposed } from '../../base/text/normalize';
import { replaceClosed } from '../../base/text/patterns';
import { readHeading } from '../../markdown/blocks/headings';
import { proseSpans } from '../../markdown/blocks/prose-spans';
import { inlineLinks } from '../../markdown/links/inline-links';
import type { ControlPlane } from '../../vault/config/control-plane';
import * as cues from './cues';
import { needNotExist, REACH } from './cues';

/** Something in AGENTS.md that may be a path or a route. */
export interface Mention {
  readonly text: string;
  /** `route` is a code span that the prose calls a route, and `owner` a cell of the ownership table. */
  readonly form: 'code' | 'route' | 'link' | 'read-first' | 'owner';
  /** Whether it stands in running text, and not at the start of a sentence, or of an entry in a list or table. */
  readonly isInSentence?: boolean;
  /** Whether an agent is told to make it. */
  readonly isCreated?: boolean;
  /**
   * What the surrounding words say of it. It is a function, because reading them costs milliseconds and matters only
   * for what is missing.
   */
  readonly claim: () => Claim;
}

/** What the words around a mention say: that it is to be read, is there, is written to, or none of these. */
type Claim = 'needed' | 'exists' | 'destination' | 'none';

const CODE_SPAN = /(`{1,8})([^`]+)\1/g;
const IMPORT = /^(?:[-*] )?@(?:\.\/)?(\S+\.md)\s*$/;
const SENTENCE_END = /[.!?](?=\s+[^\sa-z])|[。！？]/g;
const ABBREVIATION = /(?:e\.g|i\.e|vs|etc)$/i;
/** Further into an item or a row, a path is no longer what it is about. */
const LONGEST_ENTRY = 80;
/** A longer sentence is a narrative, in which a word such as "see" need not be about the path. */
const LONGEST_ORDER = 400;
/** The most characters kept of a heading or a lead-in, since it is read again for each sentence below it. */
const LONGEST_LEAD = 1000;

export function readMentions({
  instructions,
  owners,
}: Pick<ControlPlane, 'instructions' | 'owners'>): Mention[] {
  if (!instructions) return [];
  const binding =
    (form: Mention['form']) =>
    (text: string): Mention => ({ text, form, claim: () => 'needed' });
  const inProse = mentionsInProse(instructions.body);
  // A note that an agent is told to make may be missing wherever else it is spoken of.
  const created = new Set(inProse.filter(({ isCreated }) => isCreated).map(({ text }) => nameOf(text)));
  const isCreated = ({ text }: Mention) => isMarkdown(text) && created.has(nameOf(text));
  return [
    ...(instructions.readFirst ?? []).map(binding('read-first')),
    ...importsIn(instructions.body).map(binding('read-first')),
    ...owners.flatMap(({ writes }) => writes).map(binding('owner')),
    ...inProse.map((mention): Mention => (isCreated(mention) ? { ...mention, isCreated: true } : mention)),
  ];
}

/** Claude Code and Gemini CLI load the note that a line such as `@rules/style.md` names. */
function importsIn(body: string): string[] {
  return linesOf(body).flatMap(({ text, fence }) => (fence === null && IMPORT.exec(text)?.[1]) || []);
}

function mentionsInProse(body: string): Mention[] {
  let heading = '';
  // The sentence before a list or table also applies to its items.
  let leadIn = '';
  return proseSpans(body, 0).flatMap(({ start, end }) => {
    const text = replaceClosed(body.slice(start, end), '-->', /<!--[^]*?-->/g, () => '');
    const sentences = sentencesOf(text);
    const isItem = text.startsWith('|') || (start > 0 && body[start - 1] !== '\n');
    if (readHeading(text)) heading = text.slice(0, LONGEST_LEAD);
    const above = isItem ? leadIn : '';
    if (!isItem) leadIn = /[:：][^\w:：]*$/.test(text) ? (sentences.at(-1)?.slice(-LONGEST_LEAD) ?? '') : '';

    const under = heading;
    const isExcused = () => cues.EXAMPLE.test(wordsOf(under)) || cues.OTHER_BASE.test(under + above);
    const hasOtherBase = cues.OTHER_BASE.test(text);
    return sentences.flatMap((sentence) => {
      let claim: Claim | undefined;
      const claimOnce = () => (claim ??= isExcused() ? 'none' : claimOf(`${above} ${sentence}`));
      return mentionsIn(sentence, above, claimOnce, hasOtherBase).map((each) => ({
        ...each,
        isInSentence: sentence.trimStart().indexOf(`\`${each.text}\``) > (isItem ? LONGEST_ENTRY : 0),
      }));
    });
  });
}

function mentionsIn(
  sentence: string,
  above: string,
  claim: Mention['claim'],
  hasOtherBase: boolean,
): Mention[] {
  const words = withoutNames(above) + withoutNames(sentence);
  const claimAt = (text: string, start: number, end: number) => (): Claim => {
    const [from, to] = [above.length + start, above.length + end];
    const before = toComposed(words.slice(Math.max(0, from - REACH), from));
    return needNotExist(text, before, toComposed(words.slice(to, to + REACH))) ? 'none' : claim();
  };
  const inCode = [...sentence.matchAll(CODE_SPAN)].map(({ 0: span, 2: code = '', index }): Mention => {
    const before = sentence.slice(Math.max(0, index - REACH), index);
    const after = sentence.slice(index + span.length);
    const text = toComposed(code.trim());
    const form = cues.BEFORE_ROUTE.test(before) || cues.AFTER_ROUTE.test(after) ? 'route' : 'code';
    if (cues.BEFORE_CREATED.test(before)) return { text, form, isCreated: true, claim };
    const isRelative = cues.BEFORE_OWNED.test(before) || (hasOtherBase && !/\/./.test(text));
    return { text, form, claim: isRelative ? () => 'none' : claimAt(text, index, index + span.length) };
  });
  const links = inlineLinks(sentence, 0, sentence.length);
  return [
    ...inCode,
    ...links.map(({ target, start, end }): Mention => ({
      text: target,
      form: 'link',
      claim: claimAt(target, start, end),
    })),
  ];
}

function claimOf(sentence: string): Claim {
  const words = wordsOf(sentence);
  if ([cues.EXAMPLE, cues.NOT_YET, cues.NO_LONGER].some((cue) => cue.test(words))) return 'none';
  if (words.length > LONGEST_ORDER) return 'exists';
  if (cues.WRITING.test(words)) return 'destination';
  return cues.READING.test(words) ? 'needed' : 'exists';
}

function wordsOf(text: string): string {
  return toComposed(withoutNames(text));
}

/** Blanks code spans and wikilinks, and keeps every offset. */
function withoutNames(text: string): string {
  const blank = (name: string) => '*'.repeat(name.length);
  return text.replace(CODE_SPAN, blank).replace(/\[\[[^[\]]*\]\]/g, blank);
}

function sentencesOf(text: string): string[] {
  const ends = [...withoutNames(text).matchAll(SENTENCE_END)]
    .filter(({ index }) => !ABBREVIATION.test(text.slice(Math.max(0, index - 3), index)))
    .map(({ index }) => index + 1);
  return [0, ...ends].map((start, number) => text.slice(start, ends[number]));
}

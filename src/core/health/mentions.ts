import type { ControlPlane } from '../control/control-plane';
import { inlineLinks } from '../notes/inline-links';
import { proseSpans } from '../notes/prose-spans';

/** Something in AGENTS.md that may be a path or a route. */
export interface Mention {
  readonly text: string;
  /** `route` is a code span that the prose calls a route, and `owner` a cell of the ownership table. */
  readonly form: 'code' | 'route' | 'link' | 'read-first' | 'owner';
  /** False where the words around it show that it need not exist. */
  readonly isAsserted: boolean;
}

const CODE_SPAN = /(`+)([^`]+)\1/g;
const SENTENCE_END = /[.!?](?=\s+[^\sa-z])|[。！？]/g;
const ABBREVIATION = /(?:e\.g|i\.e|vs|etc)$/i;

const EXAMPLE =
  /\be\.?g\b|\b(?:examples?|for instance|such as|like|naming)\b|例如|比如|示例|例子|如[:： ]|命名|ví dụ|chẳng hạn/i;
const NOT_YET =
  /\b(?:creat|generat|scaffold|produc)(?:e|es|ed|ing|s)?\b|\b(?:optional(?:ly)?|if|unless|on demand|will)\b|创建|創建|新建|生成|如果|若|可选|tạo|nếu/i;
const NO_LONGER =
  /\b(?:no longer|formerly|used to|renamed|removed|deprecated|legacy|instead of|there is no|not exist)\b|不再|已删除|已移除|废弃|不存在|không còn/i;
/** Short paths beside one of these are likely to lie below it. */
const PLACE_ELSEWHERE = /`(?:~|\$\w|\.[\w-]+\/|\/[\w.-]+\/|[a-z]:[\\/])/i;

const SAID_BEFORE_ROUTE = /(?:\bthe route|路由)\s*$/i;
const SAID_AFTER_ROUTE = /^\s*(?:route\b|路由)/i;

export function readMentions({ instructions, owners }: ControlPlane): Mention[] {
  if (!instructions) return [];
  const asserted = (form: Mention['form']) => (text: string) => ({ text, form, isAsserted: true });
  return [
    ...(instructions.readFirst ?? []).map(asserted('read-first')),
    ...owners.flatMap(({ writes, never }) => [...writes, ...never]).map(asserted('owner')),
    ...mentionsInProse(instructions.body),
  ];
}

function mentionsInProse(body: string): Mention[] {
  let heading = '';
  // The paragraph before a list or table speaks for its items.
  let leadIn = '';
  return proseSpans(body, 0, body.length).flatMap(({ start, end }) => {
    const text = body.slice(start, end).replace(/<!--[^]*?-->/g, '');
    const isItem = text.startsWith('|') || (start > 0 && body[start - 1] !== '\n');
    if (/^#+\s/.test(text)) heading = text;
    if (!isItem) leadIn = '';
    const isExcused =
      EXAMPLE.test(wordsOf(heading)) || needNotExist(leadIn) || PLACE_ELSEWHERE.test(heading + leadIn);
    const sentences = sentencesOf(text);
    if (!isItem && /[:：]\W*$/.test(text)) leadIn = sentences.at(-1) ?? '';
    return sentences.flatMap((sentence) =>
      mentionsInSentence(sentence, !isExcused && !needNotExist(sentence)),
    );
  });
}

function mentionsInSentence(sentence: string, isAsserted: boolean): Mention[] {
  const inCode = [...sentence.matchAll(CODE_SPAN)].map(({ 0: span, 2: code = '', index }): Mention => {
    const [before, after] = [sentence.slice(0, index), sentence.slice(index + span.length)];
    const isRoute = SAID_BEFORE_ROUTE.test(before) || SAID_AFTER_ROUTE.test(after);
    return {
      text: code.trim().normalize('NFC'),
      form: isRoute ? 'route' : 'code',
      isAsserted: isAsserted && (code.includes('/') || !PLACE_ELSEWHERE.test(sentence)),
    };
  });
  const links = inlineLinks(sentence, 0, sentence.length);
  return [...inCode, ...links.map(({ target }): Mention => ({ text: target, form: 'link', isAsserted }))];
}

function needNotExist(sentence: string): boolean {
  const words = wordsOf(sentence);
  return EXAMPLE.test(words) || NOT_YET.test(words) || NO_LONGER.test(words);
}

function wordsOf(text: string): string {
  return withoutNames(text).normalize('NFC');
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

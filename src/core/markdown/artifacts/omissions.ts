import { addTo } from '../../base/groups';
import { toCaseless } from '../../base/text/normalize';
import type { ComparedLine, ComparedLines } from './compared-lines';

/** What `context` and the agents' own readers print where they have cut a text. */
const CUT_NOTICE =
  /^\s*(?:\[Cut here\. .*\]|\[Left out \(\d+\): .*\]|There is more: make the same call with offset \d+\.|(?:\.{3}|…) ?\[(?:\d+ (?:lines|characters|chars) )?truncated\](?: ?(?:\.{3}|…))?)\s*$/;

const PART =
  '(?:notes?|file|document|page|text|contents?|sections?|lines?|entries|items|rows|list|table|code|body|properties|frontmatter)';
const OTHER = '(?:rest|remainder|remaining|other|previous|earlier|existing|original|everything else)';
const SUBJECT = `(?:(?:the|all|keep) )?(?:${OTHER}(?: of(?: the| this)?)?(?: \\S+)??(?: ${PART})?|(?:\\d+ (?:more )?)?${PART})(?: above| below)?`;
const KEPT =
  '(?:unchanged|unmodified|(?:the )?same(?: as (?:before|above))?|as before|as is|omitted(?: for brevity)?|truncated|preserved|continues?|(?:goes )?here)';
/** Each matches the whole of a placeholder, in lower case and without its punctuation. */
const PLACEHOLDERS = [
  `(?:${SUBJECT} )?(?:(?:is|are|remains?|stays?|left|kept) )?(?!here$|same$|continues?$)${KEPT}(?: ${PART})?`,
  `(?:(?:the|keep) )?${OTHER}(?: of(?: the| this)?)? ${PART}`,
  '(?:其[余餘他它]|剩[余餘]|以[上下]|[后後][续續面文]|前[面文]|原有|[现現]有|原文|此[处處]|中[间間]|[内內]容).{0,8}(?:不[变變]|未[变變改]动?|省略.{0,6}|略|同上|同前|照[旧舊]|原[样樣])',
  '(?:保持)?不[变變]|省略(?:.{0,6}(?:[内內]容|部分|行))?|保留(?:原有|[现現]有|其[余餘]).{0,4}',
  '(?:các |những )?(?:phần|nội dung|mục|dòng|đoạn)(?: \\S+){0,5} (?:giữ nguyên|không (?:thay )?đổi|như cũ|lược bỏ|lược bớt)',
  '(?:giữ nguyên|lược bỏ)(?: (?:các |những )?(?:phần|nội dung|mục|dòng|đoạn)(?: \\S+){0,4})?',
];
const PLACEHOLDER = new RegExp(`^(?:${PLACEHOLDERS.join('|')})$`);
const LONGEST_PLACEHOLDER = 120;
const PUNCTUATION = /[\s!-/:-@[-`{-~…⋯—–（）【】。，、：]+/g;
const ELLIPSIS = /\.{3}|[…⋯]/;
/** Unlike "omitted", which may well describe a quotation, these words point to text that should be there. */
const REFERS_BACK = /unchanged|existing|不[变變]|giữ nguyên/;
const QUOTED = /^\s*[>|"“`]/;
const HEADING_OR_FIELD = /^#{1,6} |^[^[(<]*\w: /;
const LAST_REMARK = /(?:[[(（【…]|\.{3}|<!--)[^[(（【]{2,80}$/;

/**
 * Finds the first new line that stands for text which is not there. People write such words too, so in general they
 * count only where lines have gone.
 */
export function findOmission(compared: ComparedLines): ComparedLine | undefined {
  for (const { added, lost } of changedStretches(compared)) {
    const found = added.find(({ text, isFenced }) => {
      // Code samples are often shortened on purpose.
      if (isFenced) return added.length === 1 && lost > 0 && (CUT_NOTICE.test(text) || isPlaceholder(text));
      if (CUT_NOTICE.test(text)) return true;
      if (!isPlaceholder(text)) return lost > added.length && isPlaceholder(lastRemarkIn(text));
      if (ELLIPSIS.test(text) && REFERS_BACK.test(toCaseless(text))) return true;
      // One short line that takes the place of one other may be a plain answer, such as "Unchanged".
      return lost > 1 || (lost === added.length && /^\W*[[(（【…<.]/.test(text));
    });
    if (found) return found;
  }
  return undefined;
}

function isPlaceholder(text: string): boolean {
  if (text.length > LONGEST_PLACEHOLDER || QUOTED.test(text) || HEADING_OR_FIELD.test(text)) return false;
  return PLACEHOLDER.test(toCaseless(text).replace(PUNCTUATION, ' ').trim());
}

function lastRemarkIn(text: string): string {
  return QUOTED.test(text) ? '' : (LAST_REMARK.exec(text.slice(-LONGEST_PLACEHOLDER))?.[0] ?? '');
}

/** The new lines between each two that stayed, with the number of old lines that have gone from there. */
function changedStretches({ before, after }: ComparedLines) {
  const lostAbove = new Map<string, number[]>();
  let lostInAll = 0;
  for (const { text, differs } of before) {
    if (differs) lostInAll++;
    else addTo(lostAbove, text.trim(), lostInAll);
  }

  const stretches: { added: ComparedLine[]; lost: number }[] = [];
  let added: ComparedLine[] = [];
  let passed = 0;
  const close = (lostSoFar: number) => {
    if (added.length > 0) stretches.push({ added, lost: lostSoFar - passed });
    [added, passed] = [[], lostSoFar];
  };
  for (const line of after) {
    const places = line.text.trim() === '' ? undefined : lostAbove.get(line.text.trim());
    if (line.differs) added.push(line);
    // A line that the old text has several times says nothing about the position.
    else if (places?.length === 1) close(places[0] ?? 0);
  }
  close(lostInAll);
  return stretches;
}

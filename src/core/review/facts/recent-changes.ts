import { linesOf } from '../../base/text/lines';
import { toComposed } from '../../base/text/normalize';
import { splice } from '../../base/text/splice';
import { listHeadings, readHeading } from '../../markdown/blocks/headings';
import { inertCell } from '../../markdown/blocks/table-cells';
import { appendText, inLineEndsOf } from '../../markdown/edits/append-text';
import type { SignoffRecord } from '../../records/record';
import { wikilinkTo } from './source-cell';

const MAX_RECENT = 10;
const TITLE =
  /recent(?:ly)? (?:change|update)|最近的?(?:变|變|更|改|修)|近期(?:变|變|更)|(?:thay đổi|cập nhật) gần đây/i;
const LIST_ITEM = /^([-*+]) /;
/** Matches a line as a fold wrote it. Only such lines are ever dropped, never those that the person wrote or edited. */
const OWN_LINE = /^[-*+] \d{4}-\d\d-\d\d: .* \(\[\[[^[\]]+\|handoff\]\]\)$/;

/** Puts the handoff first in the list of recent changes, and drops the oldest of such lines beyond ten. */
export function withRecentChange(note: string, handoff: SignoffRecord, day: string): string {
  const link = wikilinkTo(handoff.path, '', 'handoff') ?? handoff.id;
  const entry = `${day}: ${inertCell(handoff.title)} (${link})`;
  const heading = listHeadings(note).find(({ title }) => TITLE.test(toComposed(title)));
  if (!heading) return withBlock(note, `## Recent changes\n\n- ${entry}\n`);

  const below = linesOf(note).filter(({ start, fence }) => start >= heading.end && fence === null);
  const next = below.findIndex(({ text }) => readHeading(text));
  const section = next < 0 ? below : below.slice(0, next);
  if (section.some(({ text }) => text.includes(link))) return note;
  const first = section.find(({ text }) => LIST_ITEM.test(text));
  if (!first) {
    const at = heading.start + heading.text.length;
    const gap = below[0]?.text.trim() ? '\n' : '';
    return splice(note, [{ start: at, end: at, text: inLineEndsOf(note, `\n\n- ${entry}${gap}`) }]);
  }
  const own = section.filter(
    ({ text }, at) => OWN_LINE.test(text) && !/^\s+\S/.test(section[at + 1]?.text ?? ''),
  );
  return splice(note, [
    { start: first.start, end: first.start, text: inLineEndsOf(note, `${first.text[0]} ${entry}\n`) },
    ...own.slice(MAX_RECENT - 1).map(({ start, end }) => ({ start, end, text: '' })),
  ]);
}

/** Appends a block to the end of a note, after an empty line. */
export function withBlock(note: string, block: string): string {
  const gap = note.trim() === '' || /\n\r?\n$/.test(note) ? '' : '\n';
  return appendText(note, gap + block, undefined, '');
}

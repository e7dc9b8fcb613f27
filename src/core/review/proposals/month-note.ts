import { joinPath, nameOf, parentOf } from '../../base/paths';
import { inertCode, inertLine } from '../../base/text/inert';
import { finishedNotes, finishedRecordIn } from '../../records/finished-records';
import { ofKind, type SignoffRecord } from '../../records/record';
import { finishedFolder, type SystemFolders } from '../../vault/config/system-folders';
import type { Context } from '../../vault/context';
import { changeOf } from './change';

/** ` ````text proposal-20261103-k3f9a2bq`: a fence that holds the whole note of that proposal. */
const OPENING = /^(`{4,})text (\S+)\r?\n/gm;

/** The path of a month's note. A month too large for one note to sync continues in `part` 2, 3 and so on. */
export function monthNotePath(folders: SystemFolders, month: string, part = 1): string {
  return joinPath(finishedFolder(folders), `Proposals ${month}${part > 1 ? `, part ${part}` : ''}.md`);
}

/** Whether a path is a month note or a conflict copy of one. */
function isMonthNote(folders: SystemFolders, path: string): boolean {
  return (
    folders.homes.some((signoff) => parentOf(path) === finishedFolder({ signoff })) &&
    /^Proposals \d{4}-\d\d.*\.md$/.test(nameOf(path))
  );
}

/** A proposal's section in a month note. It depends on neither day nor device, so two devices write identical text. */
export function monthSection({ id, title, status, last, trail, payload, notes }: SignoffRecord): string {
  const text = notes[0]?.text ?? '';
  const longest = (text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 3);
  const fence = '`'.repeat(longest + 1);
  const { path, reason } = changeOf(payload);
  const facts = [status, last.at.slice(0, 10), `from ${inertCode(trail[0]?.by ?? '')}`, inertCode(path)];
  const about = [facts.join(' · '), ...(reason ? [inertLine(reason)] : [])].join('\n\n');
  const body = text.endsWith('\n') ? text : `${text}\n`;
  return `## ${inertLine(title)}\n\n${about}\n\n${fence}text ${id}\n${body}${fence}\n\n`;
}

/** The notes of the proposals that a month note holds, as they were. */
export function notesInMonth(text: string): string[] {
  const notes = [];
  const opening = new RegExp(OPENING);
  for (let found; (found = opening.exec(text));) {
    const end = text.indexOf(`\n${found[1]}`, opening.lastIndex - 1);
    if (end < 0) break;
    notes.push(text.slice(opening.lastIndex, end + 1));
    opening.lastIndex = end + 1;
  }
  return notes;
}

/** The line, from 0, of the heading of a proposal's section in a month note. */
export function sectionLineOf(text: string, id: string): number | undefined {
  const opening = [...text.matchAll(OPENING)].find((found) => found[2] === id);
  return opening && text.slice(0, text.lastIndexOf('\n## ', opening.index) + 1).split('\n').length - 1;
}

/** The rolled-up proposals whose note contains some text. Only those are parsed. */
export async function rolledProposals(context: Context, containing: string): Promise<SignoffRecord[]> {
  const records = [];
  for (const path of (await finishedNotes(context)).filter((each) =>
    isMonthNote(context.control.folders, each),
  )) {
    const text = (await context.files.read(path).catch(() => null)) ?? '';
    const notes = text.includes(containing)
      ? notesInMonth(text).filter((note) => note.includes(containing))
      : [];
    records.push(...notes.flatMap((note) => finishedRecordIn(context, path, note) ?? []));
  }
  return ofKind(records, 'proposal');
}

import { byteLength } from '../../base/text/decode';
import { readProperties } from '../../markdown/properties/read-properties';
import type { SignoffRecord } from '../../records/record';
import type { Context } from '../../vault/context';
import { isNewerFormat, MAX_OWN_FILE_BYTES, ownNoteHead } from '../../vault/own-note';
import { createLogged, editLogged, type WriteDetails } from '../../writes/commit';
import { announceRemoval } from '../../writes/log/receipts';
import { monthNotePath, monthSection } from '../proposals/month-note';

const INTRO = 'The proposals that were decided in this month, each with its whole note.';
/** The space for sections in a month note, leaving a margin for the note's head. */
const ROOM_BYTES = MAX_OWN_FILE_BYTES - 1000;

/** Whether a proposal fits in a month note. A proposal that is too large keeps its own note. */
export function canBeRolled(record: SignoffRecord): boolean {
  return byteLength(monthSection(record)) < ROOM_BYTES;
}

/** Leaves out the proposals that another note links to, since rolling one up would break that link. */
export async function withoutLinked(
  context: Context,
  proposals: readonly SignoffRecord[],
): Promise<SignoffRecord[]> {
  if (proposals.length === 0) return [];
  const { notes, complete } = await context.index(context.progress);
  if (!complete) return [];
  const unlinked = new Map(proposals.map((record) => [record.path, record]));
  for (const { path, resolved } of notes.values())
    for (const target in resolved) if (target !== path) unlinked.delete(target);
  return [...unlinked.values()];
}

/**
 * Moves proposals into month notes. A proposal's note is removed only once a month note holds its text. A crash in
 * between leaves it in both, and the next roll-up finishes the removal.
 */
export async function rollUp(context: Context, proposals: readonly SignoffRecord[]): Promise<void> {
  const { files, progress } = context;
  const months = new Set(proposals.map(monthOf));
  let done = 0;
  for (const month of months) {
    const records = proposals.filter((record) => monthOf(record) === month);
    await addToMonth(context, month, records.map(monthSection));
    await announceRemoval(
      context,
      records.map(({ path }) => path),
    );
    for (const { path, notes } of records) {
      if ((await files.read(path)) === notes[0]?.text) await files.remove(path, { isWorkingFile: true });
      await progress?.('rolling', ++done, proposals.length);
    }
  }
}

function monthOf({ last }: SignoffRecord): string {
  return last.at.slice(0, 7);
}

async function addToMonth(
  context: Context,
  month: string,
  sections: readonly string[],
  part = 1,
): Promise<void> {
  const path = monthNotePath(context.control.folders, month, part);
  const stored = await context.files.readForEdit(path);
  let room =
    stored && isNewerFormat(readProperties(stored).properties) ? 0 : ROOM_BYTES - byteLength(stored ?? '');
  const missing = sections.filter((section) => !stored?.includes(section));
  const fitting = missing.filter((section) => (room -= byteLength(section)) >= 0);
  if (fitting.length > 0) {
    const change: WriteDetails = { action: 'tidy', summary: (t) => t.tidy.rolled(fitting.length) };
    const extended = (text: string) => text + (text.endsWith('\n') ? '' : '\n\n') + fitting.join('');
    if (stored === null) await createLogged(context, path, extended(ownNoteHead('proposals', INTRO)), change);
    else await editLogged(context, path, extended, change);
  }
  if (fitting.length < missing.length)
    await addToMonth(context, month, missing.slice(fitting.length), part + 1);
}

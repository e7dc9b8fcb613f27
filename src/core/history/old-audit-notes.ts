import { PERSON } from '../base/caller';
import { textHash } from '../base/hash';
import { joinPath, nameOf } from '../base/paths';
import { parseEntryLines } from '../base/text/entry-line';
import { DAY } from '../base/time-units';
import type { Context } from '../vault/context';
import { hasOwnProperties } from '../vault/own-note';
import { ABSENT, ANY, type BrokenRule, type Evidence } from './change';
import type { History } from './store/history';
import { confirmedTime } from './store/retention';

/*
 * Up to version 0.2.0, each device kept notes for the audit in `audit/`: its `Baseline` of hashes, the changes that it had
 * `Seen` and could not explain, `Receipts` for the person's edits, and what the person had `Accepted`. They are read for
 * as long as they are there, since a device that still runs 0.2.0 goes on writing them.
 */

const NAME = /^(Baseline|Seen|Receipts|Accepted) (\w+) \d+\.md$/;
/** After this long, 0.2.0 no longer counted another device's notes. */
export const OLD_NOTES_COUNT_FOR_MS = 30 * DAY;
const RULES: readonly string[] = ['append', 'create', 'none', 'control'] satisfies BrokenRule[];

export function oldAuditFolder({ control }: Context): string {
  return joinPath(control.folders.signoff, 'audit');
}

async function listNotes(context: Context) {
  return (await context.files.list(oldAuditFolder(context))).files.flatMap((path) => {
    const [, kind, device = ''] = NAME.exec(nameOf(path)) ?? [];
    return kind ? { path, kind, device } : [];
  });
}

export async function hasOldAuditNotes(context: Context): Promise<boolean> {
  return (await listNotes(context)).length > 0;
}

async function linesOf(context: Context, kind: string) {
  const lines = [];
  for (const note of (await listNotes(context)).filter((each) => each.kind === kind)) {
    for (const { at, action, first } of parseEntryLines((await context.files.read(note.path)) ?? '')) {
      const hashIn = (field: string) => first(field)?.split(' ')[0];
      const [path, via = []] = [first('path'), first('via')?.split(' ')];
      const line = {
        at: Date.parse(at),
        action,
        before: hashIn('before') ?? hashIn('was'),
        after: hashIn('is') ?? ABSENT,
      };
      if (path) lines.push({ ...line, path, via, device: note.device });
    }
  }
  return lines;
}

/** A receipt of 0.2.0 vouches for each version that it names, whatever led to it. */
export async function oldEvidence(context: Context): Promise<Record<'evidence' | 'reviews', Evidence[]>> {
  const evidenceOf = async (kind: string) =>
    (await linesOf(context, kind)).flatMap(({ path, after, via, at }) =>
      [after, ...via].map((hash): Evidence => {
        return { path, before: ANY, after: hash, at, actor: { by: PERSON, basis: 'editor', entry: `${at}` } };
      }),
    );
  return { evidence: await evidenceOf('Receipts'), reviews: await evidenceOf('Accepted') };
}

/** Makes a change of each one that 0.2.0 had flagged. It kept no copy of the earlier version, so that cannot be restored. */
export async function importOldBreaches(context: Context, history: History): Promise<void> {
  const oldest = context.clock.now().getTime() - OLD_NOTES_COUNT_FOR_MS;
  for (const { path, before = ABSENT, after, at, action, device } of await linesOf(context, 'Seen')) {
    const isCurrent = at > oldest || history.replica.devices.has(device);
    if (isCurrent && RULES.includes(action))
      recordPastChange(history, { path, before, after, at }, action as BrokenRule);
  }
}

/** Adds a change from before the history began, unless it has that already. Returns the change. */
export function recordPastChange(
  history: History,
  { path, before, after, at }: Pick<Evidence, 'path' | 'before' | 'after' | 'at'>,
  rule?: BrokenRule,
) {
  const id = textHash(`${path} ${after}`).slice(0, 8);
  const known = history.change(id) ?? history.changesTo(path).find((change) => change.after === after);
  if (known) return known;
  history.record({
    past: [{ id, path, before, after, at, seenAt: at }],
    effects: [[`${id} ${before.slice(0, 8)}`, { added: 0, removed: 0, rule }]],
  });
  return history.change(id);
}

/**
 * Removes the notes that nothing needs any more. What they say must be in the saved history. Another device's stay until
 * they have expired, and so does this one's evidence while such a device may need it.
 */
export async function removeOldAuditNotes(context: Context, history: History): Promise<void> {
  const { files, clock } = context;
  const notes = await listNotes(context);
  const { devices } = history.replica;
  const oldest = confirmedTime(history, clock.now().getTime()) - OLD_NOTES_COUNT_FOR_MS;
  const active = new Set<string>();
  for (const { path, device } of notes)
    if (((await files.stat(path))?.modifiedAt ?? 0) >= oldest) active.add(device);
  const isAlone = [...active].every((device) => devices.has(device));
  for (const { path, kind, device } of notes) {
    const isDone = !active.has(device) || (devices.has(device) && (isAlone || kind === 'Baseline'));
    if (isDone && hasOwnProperties((await files.read(path)) ?? ''))
      // The other program may have been first, and a note that stays does no harm.
      await files.remove(path, { isWorkingFile: true }).catch(() => undefined);
  }
  if (notes.length > 0) await files.removeIfEmpty(oldAuditFolder(context));
}

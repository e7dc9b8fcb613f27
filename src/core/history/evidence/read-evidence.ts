import { PERSON } from '../../base/caller';
import { addTo } from '../../base/groups';
import { comparablePath } from '../../base/paths';
import { dayIn } from '../../base/time';
import { DAY } from '../../base/time-units';
import type { Context } from '../../vault/context';
import { SUMMARY } from '../../writes/log/hidden-actions';
import type { LogEntry } from '../../writes/log/log-entry';
import { readLog } from '../../writes/log/read-log';
import { readVersions, type Versions } from '../../writes/log/receipts';
import { WHOLE_SET } from '../../writes/log/undo-state';
import { actorOf } from '../actor-of';
import { ABSENT, ANY, type Change, type Evidence } from '../change';
import { oldAuditFolder, oldEvidence } from '../old-audit-notes';
import { recentLogNotes } from '../other-devices';
import type { History } from '../store/history';

/** A change can be made on a device that is offline, long before it arrives here. */
export const LOOK_BACK_MS = 14 * DAY;
/** Up to version 0.2.0, the entry of a move had no hashes. */
const MOVES = ['note.archive', 'note.restore', 'file.move', 'file.restore', 'undo'];

/** What is known of one path, the newest first. */
export interface FileEvidence {
  /** Who took it from one version to another. */
  readonly edits: readonly Evidence[];
  /** Which such changes the person has reviewed. */
  readonly reviews: readonly Evidence[];
}

/** Changes whenever there is more evidence to read. */
export async function evidenceSignature(context: Context): Promise<string> {
  const { files } = context;
  const notes = [...(await recentLogNotes(context)), ...(await files.list(oldAuditFolder(context))).files];
  let bytes = 0;
  for (const path of notes) bytes += (await files.stat(path).catch(() => null))?.size ?? 0;
  return `${notes.length} ${bytes}`;
}

/** Reads what may bear on these changes: the evidence by path, and the summaries by log entry. */
export async function readEvidence(context: Context, history: History, changes: readonly Change[]) {
  const from = changes.reduce((time, { seenAt }) => Math.min(time, seenAt), context.clock.now().getTime());
  const since = dayIn(new Date(Math.max(0, from - LOOK_BACK_MS)), context.control.policy.timezone);
  const { entries } = await readLog(context, { since, limit: Infinity, withHidden: true });
  const old = await oldEvidence(context);
  const wanted = new Set(changes.map(({ path }) => comparablePath(path)));
  const logged = (versionsIn: (entry: LogEntry) => Versions[]) =>
    entries.flatMap((entry) =>
      versionsIn(entry).flatMap((each) =>
        wanted.has(comparablePath(each.path)) ? stepsOf(entry, each) : [],
      ),
    );
  const edits = byPath([...history.evidence, ...logged(madeBy), ...old.evidence]);
  const reviews = byPath([...logged(reviewedBy), ...old.reviews]);
  return {
    summaries: summariesIn(entries),
    evidenceFor: (path: string): FileEvidence => {
      const key = comparablePath(path);
      return { edits: edits.get(key) ?? [], reviews: reviews.get(key) ?? [] };
    },
  };
}

/** A conversation's latest summary covers all that it did before. `entries` are the newest first. */
function summariesIn(entries: readonly LogEntry[]): Map<string | undefined, string> {
  const [bySession, byEntry] = [new Map<string | undefined, string>(), new Map<string | undefined, string>()];
  for (const { id, action, session, summary } of entries) {
    const later = bySession.get(session);
    if (later) byEntry.set(id, later);
    else if (action === SUMMARY && session) bySession.set(session, summary);
  }
  return byEntry;
}

/** The versions that an entry took each file through. */
export function madeBy({ action, paths, before, after, mode, source, versions }: LogEntry): Versions[] {
  if (source) return [];
  const [path = '', movedTo] = paths;
  const told = readVersions(versions);
  // The hooks do not know what a file held before a write that they were not asked about.
  if (before ?? after)
    told.push({ path, hashes: [before ?? (action === 'edit' ? ANY : ABSENT), after ?? ABSENT] });
  else if (movedTo && !versions && MOVES.includes(action) && mode !== WHOLE_SET)
    told.push({ path, hashes: [ANY, ABSENT] }, { path: movedTo, hashes: [ABSENT, ANY] });
  return told;
}

function reviewedBy({ agent, reviewed }: LogEntry): Versions[] {
  return agent === PERSON ? readVersions(reviewed) : [];
}

/** The newest first. */
function stepsOf(entry: LogEntry, { path, hashes }: Versions): Evidence[] {
  const [at, actor] = [Date.parse(entry.at), actorOf(entry)];
  return hashes
    .slice(1)
    .map((after, index) => ({ path, before: hashes[index] ?? ANY, after, at, actor }))
    .reverse();
}

function byPath(evidence: readonly Evidence[]): Map<string, Evidence[]> {
  const found = new Map<string, Evidence[]>();
  for (const item of [...evidence].sort((a, b) => b.at - a.at)) {
    const key = comparablePath(item.path);
    addTo(found, key, item);
  }
  return found;
}

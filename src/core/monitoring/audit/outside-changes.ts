import { textHash } from '../../base/hash';
import { DAY } from '../../base/time-units';
import type { Context } from '../../vault/context';
import { notesChangedSince, type TimedNote } from '../../vault/file-times';
import { loadBaseline } from './baseline';
import { loadEvidence } from './evidence';

export const LISTED_FOR_MS = 7 * DAY;
/** A log entry or receipt this close to a file's time is taken to be about that change. */
const SAME_MOMENT_MS = 5000;
/** Notes whose file times are this close are shown as one change. */
const BURST_MS = 60_000;
const MOST_READ = 200;

/** Notes that changed at about one time, by their file times, which most sync services keep. It names no author. */
export interface OutsideChange {
  readonly at: string;
  readonly paths: string[];
}

/** What the host knows of edits that were made in it. */
export interface EditsHere {
  /** Since when it has watched, in epoch milliseconds. */
  readonly since: number;
  /** The file time that each such edit left. */
  readonly times: Readonly<Record<string, number>>;
}

/**
 * Lists the last change of each note, if it is recent and nothing accounts for it, the newest first. It writes nothing.
 */
export async function outsideChanges(context: Context, here: EditsHere): Promise<OutsideChange[]> {
  const now = context.clock.now().getTime();
  const since = Math.max(here.since, now - LISTED_FOR_MS);
  const notes = (await notesChangedSince(context, since)).filter(({ path, at }) => here.times[path] !== at);
  if (notes.length === 0) return [];
  const [evidence, { known }] = await Promise.all([loadEvidence(context, now), loadBaseline(context)]);
  let read = 0;
  const isAccountedFor = async ({ path, at }: TimedNote) => {
    if (evidence(path).some((item) => Math.abs(item.at - at) < SAME_MOMENT_MS)) return true;
    const old = known.get(path);
    const hashes = [...evidence(path), ...(old && old.at < at - SAME_MOMENT_MS ? [old] : [])];
    // A sync service may have given an old or a logged text a new time.
    if (hashes.length === 0 || read++ >= MOST_READ) return false;
    const hash = textHash((await context.files.read(path).catch(() => null)) ?? '');
    return hashes.some(({ version }) => version.hash === hash);
  };

  const changes: OutsideChange[] = [];
  for (const [at, note] of notes.entries()) {
    await context.progress?.('hashing', at + 1, notes.length);
    if (await isAccountedFor(note)) continue;
    const last = changes[changes.length - 1];
    if (last && Date.parse(last.at) - note.at < BURST_MS) last.paths.push(note.path);
    else changes.push({ at: new Date(note.at).toISOString(), paths: [note.path] });
  }
  return changes;
}

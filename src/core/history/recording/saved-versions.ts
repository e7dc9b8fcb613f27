import { PERSON } from '../../base/caller';
import { decodeText } from '../../base/text/decode';
import { MINUTE } from '../../base/time-units';
import { isInSystemFolder } from '../../vault/config/system-folders';
import type { Context } from '../../vault/context';
import { shortHash } from '../../writes/log/receipts';
import { ABSENT, ANY, isFolderPath, type Actor } from '../change';
import { hasOtherDevice } from '../other-devices';
import { rulesInForce } from '../rules-in-force';
import type { History } from '../store/history';
import { readText } from '../store/packs';
import { admissionTest, isForgotten } from './scope';
import type { EditTest } from './small-edits';

const IN_EDITOR: Actor = { by: PERSON, basis: 'editor' };
/** The snapshot that follows may be a long one. */
const RECORDED_WITHIN_MS = 5 * MINUTE;

/** A version that the plugin read as soon as it heard of it. It may be gone from the disk by the next snapshot. */
export interface SavedVersion {
  readonly hash: string;
  readonly bytes: Uint8Array;
  /** When it was written, and when it was read. Both are epoch milliseconds. */
  readonly at: number;
  readonly seenAt: number;
}

export interface PersonsEdit {
  readonly path: string;
  /** Absent for a file that is not open. */
  readonly previous?: SavedVersion;
  /** The hashes that the person saved on the way. */
  readonly via: readonly string[];
  readonly version: SavedVersion;
  /** When the first of these saves was seen. */
  readonly since: number;
  /** Set where only timing speaks for the person. The edit is then theirs only if it passes. */
  readonly test?: EditTest;
}

/** A file or folder that is created has no `from`, and one that is deleted no `to`. */
export interface PersonsMove {
  readonly from?: string;
  readonly to?: string;
  readonly at: number;
}

export type PersonsAct = PersonsEdit | PersonsMove;

/** Records what the person did in Obsidian, in that order. It must come before the disk is compared. */
export async function recordPersonsActs(
  context: Context,
  history: History,
  acts: readonly PersonsAct[],
): Promise<void> {
  if (acts.length === 0) return;
  const admits = admissionTest(await rulesInForce(context, history));
  const isKept = (path: string) =>
    history.files.has(path) ? !isForgotten(context.control, path) : admits(path);
  for (const act of acts) {
    if (!('version' in act)) recordMove(context, history, act, isKept);
    else if (isKept(act.path)) await recordEdit(context, history, act);
    await context.progress?.('comparing', 1, 1);
  }
}

/** A move is recorded with the content that the history knows, so that it excuses no edit. */
function recordMove(
  { control, ids, clock }: Context,
  history: History,
  act: PersonsMove,
  isKept: (path: string) => boolean,
): void {
  const [from, to] = [act.from, act.to].map((path) => (path && isKept(path) ? path : undefined));
  const [{ at }, actor] = [act, IN_EDITOR];
  const isPlain = (path: string) => !isFolderPath(path) && !isInSystemFolder(control.folders, path);
  if (from && to && [from, to].every(isPlain) && history.files.has(from) && !history.files.has(to)) {
    const hash = history.hashAt(from);
    return history.record({
      changes: [
        { id: ids.next(), path: from, before: hash, after: ABSENT, at, seenAt: at, actor },
        { id: ids.next(), path: to, before: ABSENT, after: hash, from, at, seenAt: at, actor },
      ],
    });
  }
  // The rest is left to the snapshot, which makes sure that a file is really gone.
  const until = clock.now().getTime() + RECORDED_WITHIN_MS;
  history.record({
    evidence: [
      ...(from ? [{ path: from, before: ANY, after: ABSENT, at, until, actor }] : []),
      ...(to ? [{ path: to, before: ABSENT, after: ANY, at, until, actor }] : []),
    ],
  });
}

async function recordEdit(context: Context, history: History, edit: PersonsEdit): Promise<void> {
  const { path, previous, via, version, test } = edit;
  const known = hashBefore(history, edit);
  if (test) {
    const old = previous ? decodeText(previous.bytes) : await readText(context, history, known);
    if (old === undefined || !test(old, decodeText(version.bytes))) return;
  }
  const isOwn = isInSystemFolder(context.control.folders, path) || undefined;
  const chain = [previous?.hash ?? known, ...via, version.hash];
  const record = ({ hash: after, bytes, at, seenAt }: SavedVersion, before: string, more: object) => {
    history.keep(after, { path, at, bytes });
    const change = { path, before, after, at: Math.min(at, seenAt), seenAt, isOwn, ...more };
    if (before !== after) history.record({ changes: [{ id: context.ids.next(), ...change }] });
  };

  let before = known;
  // Someone else changed the file, and the person edited it before a snapshot saw that.
  if (previous && !chain.includes(known)) {
    before = previous.hash;
    // The product adds to its own files all day, and a first snapshot only takes stock.
    if (isOwn ?? (known === ABSENT && !history.settings.isComplete)) {
      history.keep(before, { path, ...previous });
      history.record({ files: [[path, before]] });
    } else record(previous, known, { waits: (await hasOtherDevice(context, history)) || undefined });
  }
  record(version, before, { actor: IN_EDITOR, via: via.length > 0 ? via.map(shortHash) : undefined });
  claimRecorded(history, edit, chain);
}

/** What the history knew of a file before an edit. The command may have recorded that edit, and more. */
function hashBefore(history: History, { path, previous, version, since }: PersonsEdit): string {
  const isThisEdit = (after: string, seenAt: number) =>
    !previous && after === version.hash && seenAt > since - MINUTE;
  const next = history
    .changesTo(path)
    .find(({ after, seenAt }) => seenAt > since || isThisEdit(after, seenAt));
  return next?.before ?? history.hashAt(path);
}

/** A snapshot that came between the person's saves took them for nobody's, or for those of an agent at work. */
function claimRecorded(history: History, { path, previous, since }: PersonsEdit, chain: readonly string[]) {
  const claimed = history
    .changesTo(path)
    .filter(
      ({ actor, before, after, seenAt }) =>
        (!actor || actor.basis === 'guess') &&
        seenAt >= (previous?.seenAt ?? since - MINUTE) &&
        after !== chain[0] &&
        [before, after].every((hash) => chain.includes(hash)),
    );
  history.record({ marks: claimed.map(({ id }) => [id, { actor: IN_EDITOR }]) });
}

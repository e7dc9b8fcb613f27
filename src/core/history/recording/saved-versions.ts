import { PERSON } from '../../base/caller';
import { decodeText } from '../../base/text/decode';
import { MINUTE } from '../../base/time-units';
import { isInSystemFolder } from '../../vault/config/system-folders';
import type { Context } from '../../vault/context';
import { shortHash } from '../../writes/log/receipts';
import { ABSENT, ANY, isFolderPath, type Actor, type Change } from '../change';
import { hasOtherDevice } from '../other-devices';
import { rulesInForce } from '../rules-in-force';
import type { History } from '../store/history';
import { readText } from '../store/packs';
import { oldPathTest } from './no-change';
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
    await context.pace?.();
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
  const hash = from ? hashAsOf(history, from, at) : ABSENT;
  if (from && to && [from, to].every(isPlain) && hash !== ABSENT && hashAsOf(history, to, at) === ABSENT) {
    const changes = [
      { id: ids.next(), path: from, before: hash, after: ABSENT, at, seenAt: at, actor },
      { id: ids.next(), path: to, before: ABSENT, after: hash, from, at, seenAt: at, actor },
    ];
    history.record({ changes });
    return claim(
      history,
      changes.flatMap(({ id }) => history.change(id) ?? []),
    );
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
  const record = (
    { hash: after, bytes, at, seenAt }: SavedVersion,
    before: string,
    more: Partial<Change>,
  ) => {
    history.keep(after, { path, at, bytes });
    const change = { path, before, after, at: Math.min(at, seenAt), seenAt, isOwn, ...more };
    if (before !== after) history.record({ changes: [{ id: context.ids.next(), ...change }] });
  };

  let before = known;
  // Someone else changed the file, and the person edited it before a snapshot saw that.
  if (previous && !chain.includes(known)) {
    before = previous.hash;
    // The product adds to its own files all day, and a file that no snapshot has looked at is not new.
    if (isOwn ?? (known === ABSENT && oldPathTest(context, history)(path))) {
      history.keep(before, { path, ...previous });
      history.record({ files: [[path, before]] });
    } else record(previous, known, { waits: (await hasOtherDevice(context, history)) || undefined });
  }
  record(version, before, { actor: IN_EDITOR, via: via.length > 0 ? via.map(shortHash) : undefined });
  const isPart = ({ before, after, seenAt }: Change) =>
    seenAt >= (previous?.seenAt ?? edit.since - MINUTE) &&
    after !== chain[0] &&
    [before, after].every((hash) => chain.includes(hash));
  claim(history, history.changesTo(path).filter(isPart));
}

/** What the history knew of a file at some time. The command may have recorded more since. */
function hashAsOf(history: History, path: string, time: number): string {
  return history.changesTo(path).find(({ seenAt }) => seenAt > time)?.before ?? history.hashAt(path);
}

function hashBefore(history: History, { path, previous, version, since }: PersonsEdit): string {
  const hash = hashAsOf(history, path, since);
  // A snapshot that was under way may have read this very edit.
  const last = hash === version.hash && !previous ? history.changesTo(path).at(-1) : undefined;
  return last?.after === hash && last.seenAt > since - MINUTE ? last.before : hash;
}

/** A snapshot that saw these changes first took them for nobody's, or for those of an agent at work. */
function claim(history: History, changes: readonly Change[]): void {
  const doubtful = changes.filter(({ actor }) => !actor || actor.basis === 'guess');
  history.record({ marks: doubtful.map(({ id }) => [id, { actor: IN_EDITOR }]) });
}

import { PERSON, PRODUCT } from '../../base/caller';
import { MINUTE } from '../../base/time-units';
import { isLedger } from '../../vault/ledger-name';
import type { Actor, Change } from '../change';

/** A pause of this length ends a burst of changes by nobody known, and a stretch of work by anybody else. */
const BURST_GAP_MS = 5 * MINUTE;
const WORK_GAP_MS = 30 * MINUTE;
const NOBODY = 'nobody';

interface Group {
  readonly changes: Change[];
  session?: string;
}

/** Sorts changes into what one actor did in one stretch. The groups are in the order in which they last grew. */
export function groupChanges(changes: readonly Change[]): Change[][] {
  const groups = new Set<Group>();
  const latest = new Map<string, Group>();
  for (const change of changes) {
    if (!isBookkeeping(change)) {
      const { key, gap, session } = placeOf(change.actor);
      const ofSession = session ? latest.get(session) : undefined;
      const ofActor = latest.get(key);
      // An agent's calls of the command name no conversation, and join the one that is going on.
      const isOtherSession = session !== undefined && ofActor?.session !== undefined;
      const group = taking(ofSession, change, Infinity) ??
        taking(isOtherSession ? undefined : ofActor, change, gap) ?? { changes: [] };
      group.changes.push(change);
      group.session ??= session;
      latest.set(key, group);
      if (session) latest.set(session, group);
      groups.delete(group);
      groups.add(group);
    }
    if (change.endsBurst) latest.delete(NOBODY);
  }
  return [...groups].map((group) => group.changes);
}

/** What the product does to its own records, or to the vault's ledger, is told by the log, and is not undone. */
function isBookkeeping({ isOwn, actor, path }: Change): boolean {
  if (actor?.by === PRODUCT && actor.basis === 'logged' && isLedger(path)) return true;
  return isOwn === true && (actor?.basis === 'logged' || actor?.basis === 'approved');
}

/** Gives the group back if it is still open to this change. */
function taking(group: Group | undefined, { seenAt }: Change, gap: number): Group | undefined {
  const last = group?.changes.at(-1);
  return last && !last.endsSet && Math.abs(seenAt - last.seenAt) <= gap ? group : undefined;
}

function placeOf(actor: Actor | undefined): { key: string; gap: number; session?: string } {
  if (!actor) return { key: NOBODY, gap: BURST_GAP_MS };
  const { by, basis, entry, job, run, proposal, session } = actor;
  if (basis === 'undo') return { key: `undo ${session ?? entry}`, gap: Infinity, session };
  if (proposal) return { key: `proposal ${proposal}`, gap: Infinity };
  if (by !== PERSON && (job ?? run)) return { key: job ? `job ${job} ${by}` : `run ${run}`, gap: Infinity };
  return { key: `by ${by}`, gap: WORK_GAP_MS, session };
}

import { PERSON } from '../../base/caller';
import { MINUTE } from '../../base/time-units';
import type { Actor, Change } from '../change';

/** A pause of this length ends a burst of changes by nobody known, and a stretch of work by anybody else. */
const BURST_GAP_MS = 5 * MINUTE;
const WORK_GAP_MS = 30 * MINUTE;
const NOBODY = 'nobody';

interface Group {
  readonly changes: Change[];
  session?: string;
  isEnded?: boolean;
}

/** Sorts changes into what one actor did in one stretch. The groups are in the order in which they last grew. */
export function groupChanges(changes: readonly Change[]): Change[][] {
  const groups = new Set<Group>();
  const open = new Map<string, Group>();
  for (const change of changes) {
    const { actor, isOwn, seenAt } = change;
    // What the product does to its own records is told by the log, and is not undone.
    if (!isOwn || !actor || (actor.basis !== 'logged' && actor.basis !== 'approved')) {
      const { key, gap, session } = placeOf(actor);
      const takes = (group: Group | undefined, most: number) =>
        group && !group.isEnded && Math.abs(seenAt - (group.changes.at(-1)?.seenAt ?? 0)) <= most
          ? group
          : undefined;
      // An agent's calls of the command name no conversation, and join the one that is going on.
      const latest = takes(open.get(key), gap);
      const group = takes(session ? open.get(session) : undefined, Infinity) ??
        (session && latest?.session ? undefined : latest) ?? { changes: [] };
      group.changes.push(change);
      group.session ??= session;
      group.isEnded = change.endsSet;
      open.set(key, group);
      if (session) open.set(session, group);
      groups.delete(group);
      groups.add(group);
    }
    if (change.endsBurst) open.delete(NOBODY);
  }
  return [...groups].map((group) => group.changes);
}

function placeOf(actor: Actor | undefined): { key: string; gap: number; session?: string } {
  if (!actor) return { key: NOBODY, gap: BURST_GAP_MS };
  const { by, basis, entry, job, run, proposal, session } = actor;
  if (basis === 'undo') return { key: `undo ${session ?? entry}`, gap: Infinity, session };
  if (proposal) return { key: `proposal ${proposal}`, gap: Infinity };
  if (by !== PERSON && (job ?? run)) return { key: job ? `job ${job} ${by}` : `run ${run}`, gap: Infinity };
  return { key: `by ${by}`, gap: WORK_GAP_MS, session };
}

import { PERSON } from '../base/caller';
import { shorten } from '../base/text/inert';
import { RECEIPT } from '../writes/log/hidden-actions';
import type { LogEntry } from '../writes/log/log-entry';
import type { Actor } from './change';

const SUMMARY_LENGTH = 200;

/** The log's action for what changed during a shell command, and the `mode` of the receipt that has its hashes. */
export const SHELL = 'shell';

/** Who made the change that a log entry tells of. */
export function actorOf(entry: LogEntry): Actor {
  const { id, action, agent, author, job, run, proposal, session, summary, says, mixed } = entry;
  const basis = basisOf(entry);
  // A hook has no reason to give, and says only which tool was used. Links are updated for the sake of a move.
  const hasReason = !(
    (action === 'write' && session) ||
    action === SHELL ||
    action === 'note.relink' ||
    summary === ''
  );
  return {
    by: basis === 'approved' ? (author ?? agent) : agent,
    basis,
    entry: action === RECEIPT ? (entry.group ?? id) : id,
    job,
    run,
    proposal,
    session,
    ...(hasReason && { summary: shorten(summary, SUMMARY_LENGTH), says }),
    isMixed: mixed ? true : undefined,
  };
}

export function isCertain(actor: Actor | undefined): actor is Actor {
  return actor !== undefined && actor.basis !== 'guess';
}

/** Whether the person made the change, or approved it. */
export function isPersonsWill({ by, basis }: Actor): boolean {
  return by === PERSON || basis === 'approved';
}

function basisOf({
  action,
  agent,
  mode,
  undoes,
  proposal,
  before,
  after,
  promotes,
}: LogEntry): Actor['basis'] {
  if (undoes) return 'undo';
  if (action === SHELL || (action === RECEIPT && mode === SHELL)) return 'guess';
  if (action === RECEIPT) return mode === 'editor' && agent === PERSON ? 'editor' : 'logged';
  // The hooks log an `edit` without `before` for a write that went ahead although it was not allowed.
  if (action === 'edit' && after && !before && agent !== PERSON) return 'guess';
  // A promotion empties the hot memory on purpose, and only once its entries are safe in another note.
  return (proposal && agent === PERSON) || promotes ? 'approved' : 'logged';
}

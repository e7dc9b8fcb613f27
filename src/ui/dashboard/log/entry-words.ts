import type { Overview } from '../../../core/app/views/overview';
import { entryText } from '../../../core/app/views/plain-summary';
import { PERSON, UNKNOWN_AGENT } from '../../../core/base/caller';
import { isDropListPath } from '../../../core/vault/config/find-home';
import type { LogEntry } from '../../../core/writes/log/log-entry';
import type { Catalogue } from '../../../locales/catalogue';

export function agentName(t: Catalogue, agent: string): string {
  return agent === UNKNOWN_AGENT ? t.reviewTab.unnamed : agent;
}

/** The files that a row names. The product's list of drop folders means nothing to the person. */
export function entryPaths({ paths }: LogEntry): string[] {
  return paths.filter((path) => !isDropListPath(path));
}

/** What a row says of an entry, which is also what the filter looks through. */
export function entryWords(t: Catalogue, entry: LogEntry, overview: Overview | undefined) {
  const { agent, author, source, status } = entry;
  // Sending a job back is the decision `reject` too, but the job goes on.
  const isSentBack =
    !source && entry.action === 'job.reject' && status !== undefined && status !== 'cancelled';
  const action = isSentBack ? 'job.rework' : entry.action;
  const isYou = agent === PERSON;
  const isApplied = author !== undefined && author !== PERSON;
  return {
    who: source ? '' : isYou ? t.log.you : agentName(t, agent),
    did: source ? action : isApplied ? t.log.applied(author) : t.log.action(action, isYou),
    text: entryText(t, entry, (id) => overview?.rows.find((row) => row.id === id)?.title),
  };
}

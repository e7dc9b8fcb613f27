export const facts = {
  onlyByYou: 'The canonical note changes only when the person approves.',
  nothingToFold: (id: string) => `${id} has no facts, so it needs no fold.`,
  noLongerAccepted: 'Its handoff is no longer accepted as it was when this fold was drafted.',
  foldedAlready: 'Its handoff has been folded since.',
  overtaken: (key: string) => `${key} has been given another value since this fold was drafted.`,
  openFence: (path: string) =>
    `${path} ends inside a code block, where a table would not count. Close that first.`,
  savedSince: (path: string) =>
    `${path} was saved after this handoff came in. Folding counts its facts as verified against it as it reads now.`,
  noSuchFact: (key: string, path: string) => `${path} has no fact with the key "${key}".`,
  verified: (keys: readonly string[]) =>
    `Verified ${keys.length > 3 ? `${keys.length} facts` : keys.join(', ')}`,
  stillIncomplete: (problems: string) => `It is still incomplete, so nothing was changed. ${problems}`,
  fact: (key: string, value: string, was?: string | null) => `${key} = ${value}${was ? ` (was ${was})` : ''}`,
  notAPair: (position: number) => `Fact ${position} needs a key and a value.`,
  awaitsFold: 'Its facts are not in the canonical note yet.',
  conflict: (key: string, value: string, title: string, other: string) =>
    `Conflict on ${key}: this says ${value}, and "${title}" says ${other}.`,
  conflictBadge: 'Conflict',
  moreConflicts: (count: number) => `And ${count} more.`,
  steps: { fold: 'Fold', mend: 'Mend' },
  mend: {
    resubmit: 'Resubmit',
    parts: { key: 'Key', value: 'Fact', source_path: 'Source' },
    dropHint: 'To drop a fact, empty its key and its text.',
  },
  gate: {
    title: 'Freshness gate',
    statuses: { OK: 'OK', WARN: 'Warning', WARN_HIGH: 'High warning' },
    counts: (facts: number, unchecked: number) =>
      `${facts || 'No'} ${facts === 1 ? 'fact' : 'facts'}${facts ? '' : ' yet'}${unchecked > 0 ? `, ${unchecked} with an unchecked source` : ''}`,
    holds: { medium: 'holds medium-risk and high-risk jobs', high: 'holds high-risk jobs' },
    onJob: (status: string, domains: readonly string[], holds: boolean) =>
      `${status} in ${domains.join(', ')}${holds ? ', which holds this job' : ''}`,
    held: 'The freshness gate holds this job. Even once it is approved, no agent can claim it yet.',
    why: 'Because',
    more: (count: number) => `And ${count} more, under Health.`,
    inInbox: (domains: readonly string[]) => `Facts may be out of date in ${domains.join(', ')}. See Health.`,
    verify: 'Still true',
    verifyAll: (count: number) => `All ${count} are still true`,
  },
  reasons: {
    sourceMissing: (key: string, path: string) => `The source of ${key} is missing: ${path}.`,
    sourceChanged: (key: string, path: string) => `${path} has changed since ${key} was verified.`,
    old: (key: string, days: number, limit: number) =>
      `${key} was last verified ${days} days ago, and the limit is ${limit}.`,
    undated: (key: string) => `${key} has no date of verification.`,
    untriaged: (title: string) => `A handoff is incomplete: "${title}".`,
    waiting: (title: string) => `The facts of "${title}" are waiting.`,
    overdue: (title: string, hours: number) => `The facts of "${title}" have waited over ${hours} hours.`,
  },
};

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
  foldsChanged: (key: string, path: string) =>
    `${path} has changed since ${key} was verified, and this handoff does not name it. Folding counts ${key} as verified against it.`,
  foldsMissing: (key: string, path: string) =>
    `The source of ${key} is not in this vault: ${path}. The gate will hold high-risk jobs until that is mended.`,
  foldsRedacted: (key: string) =>
    `A secret was taken out of ${key}. Folding writes the mark that stands in its place.`,
  otherDomain: (key: string, from: readonly string[], to?: readonly string[]) =>
    `${key} is a fact of ${from.join(', ')}, ${to ? `and folding moves it to ${to.join(', ')}. If these are two facts, they need two keys` : 'which this handoff does not name'}.`,
  sameSource: (statement: string, path: string) =>
    `The row "${statement}" also comes from ${path}, and stays. If a new fact replaces it, delete it afterwards.`,
  secondNote: 'Folding makes a new canonical note, though you may have one.',
  seemsMoved: (path: string) =>
    `It seems to be at ${path}. Move it back, or put "canonical": "${path}" among your routes.`,
  keyTwice: (key: string) => `The key "${key}" has more than one value. Give each fact a key of its own.`,
  stillMissing: (paths: readonly string[]) =>
    `The gate still warns, since a source is missing: ${paths.join(', ')}.`,
  noSuchFact: (key: string, path: string) => `${path} has no fact with the key "${key}".`,
  verified: (keys: readonly string[]) =>
    `Verified ${keys.length > 3 ? `${keys.length} facts` : keys.join(', ')}`,
  stillIncomplete: (problems: string) => `It is still incomplete, so nothing was changed. ${problems}`,
  fact: (key: string, value: string, was?: string | null) =>
    `${key === value ? key : `${key} = ${value}`}${was ? ` (was ${was})` : ''}`,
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
    outside: (path: string, machine: string, isFound: boolean, age: string | undefined) =>
      `${path}: ${isFound ? 'found' : 'missing'} on ${machine}, checked ${age ? `${age} ago` : 'just now'}`,
    verify: 'Still true',
    verifyAll: (count: number) => `All ${count} are still true`,
  },
  reasons: {
    sourceMissing: (key: string, path: string) => `The source of ${key} is missing: ${path}.`,
    missingOn: (key: string, path: string, machine: string) =>
      `The source of ${key} is gone from ${machine}: ${path}.`,
    changedOn: (key: string, path: string, machine: string) =>
      `${path} has changed on ${machine} since ${key} was verified.`,
    marked: (key: string, mark: string) => `${key} is marked "${mark}" in its table.`,
    sourceUnreadable: (key: string, path: string) => `The source of ${key} could not be read: ${path}.`,
    handoffUnreadable: (path: string, cause: string) =>
      `The handoff ${path} could not be read, and may hold newer facts. ${cause}`,
    sourceChanged: (key: string, path: string) => `${path} has changed since ${key} was verified.`,
    old: (key: string, days: number, limit: number) =>
      `${key} was last verified ${days} days ago, and the limit is ${limit}.`,
    undated: (key: string) => `${key} has no date of verification.`,
    noteGone: (path: string) => `${path} is gone, though facts were folded into it.`,
    restore: 'Restore it, or point the "canonical" route at it. To start over, make an empty note there.',
    untriaged: (title: string) => `A handoff is incomplete: "${title}".`,
    waiting: (title: string) => `The facts of "${title}" are waiting.`,
    overdue: (title: string, hours: number) => `The facts of "${title}" have waited over ${hours} hours.`,
  },
};

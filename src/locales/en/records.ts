const ACTORS: Readonly<Record<string, string>> = {
  coordinator: 'a coordinator',
  planner: 'a planner',
  executor: 'an executor',
  reviewer: 'a reviewer',
  person: 'the person',
  holder: 'the agent that claimed it',
};

export const records = {
  notFound: (id: string, kind = 'job, handoff or proposal') => `There is no ${kind} with the id "${id}".`,
  idTaken: (id: string) =>
    `The id "${id}" belongs to a record with other content. Choose a new jobId, or leave it out.`,
  alreadyDone: (id: string, status: string, by: string) => `${id} is already ${status}: ${by} was first.`,
  wrongState: (id: string, status: string, action: string, needed: string[]) =>
    `Cannot ${action} ${id} while its status is ${status}. It must be ${needed.join(' or ')}.`,
  notAllowed: (agent: string, action: string, id: string, actors: string[], holder?: string) =>
    `${agent} may not ${action} ${id}: that takes ${actors.map((actor) => ACTORS[actor]).join(' or ')}.` +
    (actors.includes('holder') && holder ? ` ${holder} claimed it.` : '') +
    (actors.some((actor) => actor !== 'holder') ? ' Roles come from the ownership table in AGENTS.md.' : ''),
  noSuchDecision: (id: string, status: string, decision: string) =>
    `There is nothing to ${decision} in ${id}, whose status is ${status}.`,
  forked: (id: string) =>
    `${id} was changed on two devices at once. It grants nothing until the person picks a side in Obsidian.`,
  inDoubt: (id: string) =>
    `The status of ${id} was changed by hand. It cannot move on until the person confirms or reverts that in Obsidian.`,
  changedSinceShown: (id: string) =>
    `${id} changed while you were looking at it, so nothing was decided. Look again.`,
  noRelay: (agent: string) =>
    `${agent} is not named in policy.relay of the route map, so it cannot pass on decisions. Send the person the link.`,
  notRelayed: (id: string, why: string) =>
    `The person must decide on ${id} in Obsidian or at a terminal. ${why} Send them the link.`,
  relayLimits: {
    kind: (agent: string, kind: string) => `policy.relay does not list "${kind}" for ${agent}.`,
    doubt: 'It was changed by hand, or on two devices at once.',
    risk: 'A high-risk job is never decided in a chat.',
    controlFile: 'It changes a file that agents take their rules from.',
  },
  otherHash: (id: string) =>
    `That is not the hash of ${id} as it is now, so nothing was decided. Show it to the person again.`,
  deferToFuture: 'Choose a day after today.',
  factsNotFolded: (id: string) =>
    `${id} has facts that are not in the canonical state yet, so it stays in sight.`,
  newer: 'A newer version of Vault Signoff wrote this record. Update to act on it.',
  noTrail:
    'The first line of its trail is missing or damaged. Restore the note from a backup or its version history.',
  strayEvent: (action: string, by: string) =>
    `The trail line "${action}" by ${by} does not follow from the lines before it, so it counts for nothing.`,
  partMissing: (name: string) => `The JSON of its ${name} is gone from under "Payload".`,
  partBroken: (name: string, line: number, cause: string) =>
    `The JSON of its ${name} is broken at line ${line}. ${cause}`,
  badPayload: (cause: string) => `Its payload is not valid. ${cause}`,
  tooLarge: (limit: number) =>
    `It is over ${limit.toLocaleString('en-US')} characters. Put long output in a note, and name that note.`,
  tooLargeToKeep: (kind: string) =>
    `This ${kind} would be too large to sync, with the old text and the new. Make it in smaller steps.`,
  emptyFile: 'It is empty.',
  notText: 'It is not UTF-8 text. Save it as UTF-8.',
  notInRecordRoute: (path: string) => `${path} is not a file in the jobs or handoffs folder.`,
};

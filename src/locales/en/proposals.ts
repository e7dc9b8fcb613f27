export const proposals = {
  proposed: (path: string, why: string) =>
    `NOT WRITTEN: ${path} is unchanged until the person approves this proposal. ${why}`,
  alreadyProposed: (path: string, id: string) =>
    `NOT WRITTEN: ${path} is unchanged. The same change is already waiting as ${id}.`,
  rejectedBefore: (id: string, comment: string) =>
    `The person rejected this same change as ${id}, and the note has not changed since.${comment ? ` They said: ${comment}` : ''}`,
  tooMany: (agent: string, limit: number) =>
    `${agent} already has ${limit} proposals waiting, which is the limit. Ask the person to review them first.`,
  changedThere: (path: string) => `${path} has changed at the same place since this was proposed.`,
  noteGone: (path: string) => `${path} has been moved or deleted since this was proposed.`,
  noteAppeared: (path: string) => `${path} has been created since this was proposed, with other text.`,
  leadsElsewhere: (path: string, real: string) => `${path} now leads to ${real}, so nothing was written.`,
  nothingWritten: (why: string) => `Nothing was written. ${why}`,
  moves: (to: string) => `It moves to ${to}, and links to it keep working.`,
  merged: 'The note has changed elsewhere since. Those edits are kept.',
  alreadyThere: 'The note already has this change. Approving only closes the proposal.',
  script:
    'This changes a script, which can do anything on the computer that runs it. Read it before you approve.',
  runsCode: 'This adds code that Obsidian plugins will run. Read it before you approve.',
  controlFile: 'Agents take their rules or facts from this file.',
  counts: (added: number, removed: number) => `${added} added, ${removed} removed`,
  edit: 'Edit',
  editHunk: (line: number) => `New text at line ${line}`,
  approveEdited: 'Approve with my edits',
  showDiff: 'Show the diff',
  discardEdits: 'Discard my edits',
  editsOutdated: 'Your edits no longer fit. Copy what you need from here',
  amended: 'Approved with edits, so what was written differs from what was proposed.',
  review: 'Review',
  /** `verb` is how the stored title begins. */
  title: (verb: string, name: string) => `${verb} ${name}`,
  allow: {
    title: 'Always allow this here',
    route: (path: string, mayEdit: boolean) =>
      `Agents may ${mayEdit ? 'edit' : 'add to'} ${path || 'daily notes'} without asking.`,
    writes: (agent: string, entry: string) => `The ownership table lets ${agent} write in "${entry}".`,
    suggested: (count: number) => `You have approved ${count} changes like this one.`,
  },
  batch: {
    title: (count: number) => (count === 1 ? 'Review 1 proposal' : `Review ${count} proposals`),
    item: (count: number, origin?: string) => `${count} proposals${origin ? ` from ${origin}` : ''}`,
    all: (count: number) => `Review all ${count} proposals`,
    tickAll: 'Tick all',
    tickNone: 'Tick none',
    commentOn: (path: string) => `Comment on ${path}`,
    shareComment: 'Use for all ticked',
    approve: (count: number) => `Approve ${count}`,
    reject: (count: number) => `Reject ${count}`,
    done: (count: number, status: string) => `${status}: ${count} ${count === 1 ? 'proposal' : 'proposals'}`,
  },
};

export const undo = {
  chooseOne: 'Name one thing to undo: an id, a job or a run.',
  nothing: (name: string, days: number) => `There is no write of "${name}" in the last ${days} days.`,
  alreadyUndone: (name: string) => `${name} has been undone already.`,
  notYours: (id: string, agent: string) =>
    `An agent undoes only its own direct writes, and ${id} was made by ${agent === 'person' ? 'the person' : agent}. Ask the person to undo it in Obsidian, or at a terminal with no agent name set.`,
  mixed: (id: string) => `${id} may hold someone else's edit too. Ask the person to undo it.`,
  notAllowed: (path: string, rule: string) =>
    `${path} is no longer open to this undo. ${rule} Ask the person to undo it.`,
  noData: (id: string) =>
    `This device has no copy from before ${id}. Undo its whole change set, or undo it on the device that made it.`,
  editedSince: (path: string) => `${path} has been edited at the same place since, so nothing was undone.`,
  noteGone: (path: string) => `${path} has been moved or deleted since, so nothing was undone.`,
  effects: {
    restores: 'Goes back to how it was.',
    merges: 'Loses this change, and keeps later edits.',
    removes: 'Is removed, since this change created it. Undoing the undo brings it back.',
    moves: (to: string) => `Moves back to ${to}.`,
    unfolds: 'Its handoff waits to be folded again.',
    none: 'No longer has this change.',
    returns: 'Comes back.',
    notKept: 'Stays as it is, since no copy of it is kept.',
    obstacles: {
      edited: 'Was edited at the same place since.',
      taken: 'Another file has its old place now.',
      gone: 'Was deleted since.',
    },
  },
  button: 'Undo',
  wholeJob: 'Undo the whole job',
  wholeRun: 'Undo the whole run',
  title: (count: number) => (count > 1 ? `Undo ${count} writes?` : 'Undo this write?'),
  undone: 'Undone',
  done: (count: number) => (count > 1 ? `Undid ${count} writes.` : 'Undid the write.'),
};

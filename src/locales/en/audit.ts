type Kind = keyof typeof DONE;

const DONE = { created: 'Created', changed: 'Changed', moved: 'Moved', deleted: 'Deleted' };
const RULES = {
  append: 'Agents may only add to it.',
  create: 'Agents may not change it once it is there.',
  propose: 'Agents may only propose changes there.',
  paused: 'Agents were paused.',
  none: 'Agents may not write there.',
  control: 'Agents take their rules from it, and may only propose changes.',
};

export const audit = {
  protectedChange: (kind: Kind, guard: keyof typeof RULES) =>
    `${kind === 'changed' && guard === 'append' ? 'Earlier text was changed' : DONE[kind]}, and no log entry or edit in Obsidian accounts for it. ${RULES[guard]}`,
  unloggedWrite: (kind: Kind, schedule: string, isStray: boolean) =>
    `${DONE[kind]} during a run of ${schedule}, with no log entry${isStray ? ' and outside what it may write' : ''}.`,
  changedAgain: (path: string) => `${path} has changed again since. Look at it once more.`,

  strayFile: (canMove: boolean) =>
    `A script or export outside every route. No note links to it.${canMove ? '' : ' Add a "scratch" route to have a place for such files.'}`,
  moveToScratch: 'Move to scratch',
  move: 'Move',
  moveHint: (from: string, to: string) =>
    `${from} moves to ${to}. Whatever runs it from its old place will no longer find it. You can undo this in the Log tab.`,
  moved: (name: string) => `Moved ${name} to scratch`,
  notStray: (path: string) => `${path} is not a stray file, or the route map has no "scratch" folder.`,
};

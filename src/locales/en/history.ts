import { counted } from './dashboard';

/** The first of the files that a sentence is about, and how many there are. */
interface About {
  readonly name: string;
  readonly count: number;
}

const named = ({ name, count }: About, noun = 'note') => (count === 1 ? name : counted(count, noun));
const KINDS = ['created', 'edited', 'moved', 'deleted'] as const;

export const history = {
  newerFormat: 'The history in .signoff was written by a later version. Update Vault Signoff.',
  damaged: 'This part of the history is missing or damaged, so some earlier versions are lost.',
  noSuchSet: (id: string) =>
    `There is no change set "${id}". It may have expired, or be known only to another device.`,
  notInSet: (path: string, id: string) => `The change set ${id} did not change ${path}.`,
  noVersions: (path: string) => `The history has no version of ${path}.`,
  noSuchVersion: (path: string, hash: string) =>
    `"${hash}" does not name one version of ${path}. See signoff history.`,
  notKept: (path: string) => `This device has no copy of that version of ${path}.`,
  wouldLose: (path: string) => `${path} is too large for a copy to be kept, so it was not replaced.`,
  noHunks: (path: string) => `${path} can only be undone as a whole.`,
  hunksOfOne: 'Name one file whose hunks to undo.',
  grew: 'More was changed since you looked, so nothing was decided. Look at it once more.',
  collides: (paths: readonly string[]) =>
    `${paths.length === 1 ? `${paths[0]} was` : `${paths[0]} and ${counted(paths.length - 1, 'other file')} were`} changed at the same place since, so nothing was undone. Choose whether to keep the later or the earlier text.`,
  notSurelyYours: (id: string) =>
    `An agent undoes only what is surely its own, and the change set ${id} is not. Ask the person to undo it in Obsidian, or at a terminal with no agent name set.`,

  counts: (counts: Readonly<Record<string, number>>) =>
    KINDS.flatMap((kind) => (counts[kind] ? `${kind} ${counted(counts[kind], 'file')}` : []))
      .join(', ')
      .replace(/^./, (letter) => letter.toUpperCase()),
  kept: (count: number) => `Kept the changes to ${counted(count, 'file')}`,
  repaired: (count: number) => `Repaired ${counted(count, 'link')}`,
  nothingToRepair: 'None of these links is left to repair.',
  restored: (name: string) => `Restored a version of ${name}`,
  undid: (by: string | undefined, count: number) =>
    `Undid ${by === undefined ? 'outside changes' : by === 'person' ? 'your changes' : `${by}’s changes`} to ${counted(count, 'file')}`,

  concerns: {
    rule: {
      control: (about: About) => `Changed ${named(about, 'file')}, from which agents take their rules`,
      none: (about: About) => `Changed ${named(about, 'file')}, where agents may not write`,
      propose: (about: About) => `Changed ${named(about, 'file')} without your approval`,
      create: (about: About) => `Changed ${named(about, 'file')}, which must stay as first saved`,
      append: (about: About) => `Changed ${named(about, 'file')}, where agents may only add`,
      paused: (about: About) => `Changed ${named(about, 'file')} while agents were paused`,
      stray: (about: About) => `Changed ${named(about, 'file')}, which its schedule does not allow`,
    },
    deleted: (about: About) => `Deleted ${named(about, 'file')}`,
    shrunk: (about: About) => `Dropped most of ${named(about)}`,
    lostLines: (name: string, lost: number, lines: number) => `${name} lost ${lost} of ${lines} lines`,
    damaged: (about: About) => `Damaged ${named(about)}`,
    secret: (about: About) => `Put a secret into ${named(about, 'file')}`,
    code: (about: About) => `Added code that plugins run to ${named(about, 'file')}`,
    links: (count: number) => `Broke ${counted(count, 'link')}`,
  },

  outside: 'Outside Obsidian',
  files: (count: number) => counted(count, 'file'),
  keep: 'Keep',
  undoAll: 'Undo all',
  undoTitle: (count: number) => `Undo the changes to ${counted(count, 'file')}?`,
  undone: (count: number) => `Undid the changes to ${counted(count, 'file')}.`,
  skipped: (count: number) => `${counted(count, 'file')} could not be put back.`,
  nothingHere: '(nothing)',
  staysAsItIs: 'With this choice, the file stays as it is.',
  thenChanges: 'With this choice, the file changes like this:',
  keepLater: 'Keep the later edit',
  keepEarlier: 'Go back to the earlier text',
  moreFiles: (count: number) => `and ${counted(count, 'more file')}`,
};

import { counted } from './dashboard';

export const moves = {
  moved: (from: string, to: string, notes: number) =>
    `Moved: ${from} to ${to}${notes > 0 ? `, and updated the links in ${counted(notes, 'note')}` : ''}`,
  summary: (from: string, to: string) => `Moved ${from} to ${to}`,

  alreadyThere: (path: string) => `${path} already has that name and place.`,
  intoItself: (folder: string) => `The folder ${folder} cannot be moved into itself.`,
  wholeVault: 'The vault itself cannot be moved. Name a note or a folder in it.',
  belowFile: (path: string) => `${path} is a file, so nothing can be moved into it.`,
  otherType: (path: string, alternative: string) =>
    `A move keeps the extension of ${path}. If the rest is meant as its name, use "${alternative}".`,
  isSymlink: (path: string) => `${path} is a symlink, which only the person moves.`,
  closed: (path: string, rule: string) => `A move cannot take anything from ${path} or put it there. ${rule}`,
  controlFile: (path: string) =>
    `Agents take their rules or facts from ${path}, so no move takes it away or makes it.`,
  namedByRule: (path: string) =>
    `The rules or Obsidian’s settings name ${path}, or something in it. Ask the person to move it in Obsidian, where the rules follow.`,
  spelledOut: (path: string, namedIn: string) =>
    `${namedIn} names ${path} by its path, which a move does not update. Propose a link in its place there, or ask the person.`,
  stillIndexing: 'Obsidian is still reading the vault, so some links could be missed. Try again in a moment.',

  atEnd: (path: string, rule: string) => `At ${path}: ${rule}`,
  leavesRule: (rule: string) => `It would leave "${rule}", which a rule closes to some agents.`,
  linkedFrom: (path: string, rule: string) =>
    `The links in ${path} must change with it, and that needs approval. ${rule}`.trim(),
  linkedFromExcluded: 'The links in an excluded note must change with it, and that needs approval.',

  destination: 'Moves to',
  holds: (count: number) => `Holds ${counted(count, 'file')}`,
  relinks: (count: number) => `Updates links in ${counted(count, 'note')}`,
  linksFollowBack: (count: number) => `The links in ${counted(count, 'note')} follow.`,
  more: (count: number) => `and ${count} more`,
  touchesControlFile: (path: string) => `This touches ${path}, from which agents take their rules or facts.`,
  movesScript: 'This moves a script. Whatever runs it by its path will no longer find it.',
};

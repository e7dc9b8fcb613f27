import { clockTime, daysBetween } from '../when';
import { counted } from './dashboard';

const MONTHS = 'Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec'.split(' ');

export const reviewTab = {
  title: 'Review changes',
  review: 'Review',
  reviewed: 'Reviewed',
  unnamed: 'Unnamed agent',
  probably: (agent: string) => `Probably ${agent}`,
  when(time: number, now: number) {
    const [days, date] = [daysBetween(time, now), new Date(time)];
    const day = days === 0 ? '' : days === 1 ? 'Yesterday ' : `${date.getDate()} ${MONTHS[date.getMonth()]} `;
    return day + clockTime(time);
  },
  listOf: (names: readonly string[]) => names.join(', '),

  filter: 'Filter changes',
  showMine: 'Mine too',
  empty: 'No changes yet',
  emptyHint:
    'A copy of your notes is kept. Whatever an agent or another program changes appears here, and can be undone.',
  keepQuiet: (count: number) => `Keep the ${count} with no concern`,
  waiting: 'This may be your own work on another device, whose log has yet to sync.',
  noMatch: 'No changes match',
  noMatchHint: 'Try a note’s name, or an agent’s.',
  looking: 'Looking for changes…',
  notRecorded: 'Changes are not being recorded',
  notHere: 'These changes are not on this device',
  notHereHint: 'They appear here once they have synced. Old ones are no longer kept.',

  files: 'Files',
  detail: 'The change',
  keepAll: 'Keep all',
  keepRest: 'Keep the rest',
  undoRest: 'Undo the rest',
  restore: 'Restore',
  states: { kept: 'Kept', undone: 'Undone' },
  kinds: { created: 'New', moved: 'Moved', deleted: 'Deleted' },
  concerns: {
    rule: 'Against a rule',
    deleted: 'Deleted',
    shrunk: 'Mostly dropped',
    damaged: 'Damaged',
    secret: 'Has a secret',
    code: 'Has new code',
    'links-broken': 'Broke links',
  },
  sameChange: (count: number) => `Same change in ${counted(count, 'file')}`,
  asIn: (path: string) => `Shown in ${path}`,
  moved: (from: string, to: string) => `${from} → ${to}`,
  sameText: 'Its text is the same.',
  emptyFile: 'The file is empty.',
  noText: 'This file is no text, so there is nothing to compare. A copy of it is kept.',
  notKept: 'No copy of this file is kept on this device, so the change cannot be shown here.',

  brokenLinks: (count: number) => counted(count, 'broken link'),
  repair: (count: number) => `Repair ${counted(count, 'link')}`,
  linksComeBack: 'A link to a deleted file works again once that is restored.',
  nowAt: (path: string) => `Now at ${path}`,
  wasAt: (path: string) => `Led to ${path}`,

  history: 'History',
  historyOf: (name: string) => `History of ${name}`,
  versions: (count: number) => counted(count, 'version'),
  firstSeen: 'As first seen',
  movedFrom: (path: string) => `Moved from ${path}`,
  current: 'This is the present text.',
  wholeSet: 'Show the whole set',
  noVersions: 'No versions are kept',
  noVersionsHint: 'Nothing is kept of a file that the route map excludes.',
  findDeleted: 'Find a deleted note',
  noneDeleted: 'No deleted note matches.',
  unreviewed: 'Changed and not reviewed',

  reallyChanged: 'What really changed',
  nothingChanged: 'This device has seen no change to the vault from this work.',
  leftOut: (count: number) => `The account leaves out ${counted(count, 'file')}`,
  andUndo: { reject: 'Reject and undo', rework: 'Send back and undo' },
};

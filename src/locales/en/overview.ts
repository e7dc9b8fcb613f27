import { counted } from './dashboard';

export const overview = {
  title: 'Signoff overview',
  command: 'Open overview',
  tabs: { boards: 'Boards', timeline: 'Timeline', activity: 'Activity', routes: 'Routes' },
  timeline: {
    range: 'Period',
    ranges: { day: '24 hours', week: '7 days' },
    now: 'Now',
    runs: (count: number) => counted(count, 'run'),
    missed: (count: number) => `${count >= 100 ? '100 or more' : count} missed`,
    silent: 'Idle runs are not logged',
    due: (time: string) => `Due ${time}`,
    knownFrom: (time: string) => `Runs before ${time} are not shown.`,
  },
  activity: {
    caption: (days: number) => `Log entries of the last ${days} days`,
    agent: 'Who',
    days: 'By day',
    weekday: (day: string) => new Date(`${day}T12:00`).toLocaleDateString('en-GB', { weekday: 'short' }),
    writes: 'Writes',
    proposals: 'Proposals',
    refusals: 'Refused',
    last: 'Last seen',
    empty: 'Nobody has logged anything this week',
    emptyHint: 'Connect your agents with signoff install, and their work is counted here.',
  },
  routes: {
    caption: 'Who may write where',
    route: 'Route',
    rule: 'Agents',
    except: 'But, by AGENTS.md',
    unlisted: 'An agent that the table in AGENTS.md does not list must always ask.',
    notes: 'Notes',
    findings: 'Findings',
    unrouted: 'In no route, so agents must ask',
    folder: 'Folder',
    missing: 'Not in the vault',
    add: 'Add route',
    addFor: (folder: string) => `Add a route for ${folder}`,
    edit: (name: string) => `Edit the route ${name}`,
    asJson: 'Edit as JSON',
    name: 'Name',
    path: 'Folder or note',
    staleAfterDays: 'Days until a note is stale (optional)',
    remove: 'Remove route',
    removeHint: 'Its notes stay where they are, and come under the route around them, if there is one.',
    nameTaken: (name: string) => `There is a route "${name}" already.`,
    badName: (name: string) =>
      `"${name}" cannot name a route. Use letters, digits, hyphens and underscores, and none of the map's own keys.`,
    systemName: (name: string) =>
      `A route named "${name}" says where Vault Signoff keeps its own files, so it would take this folder over. Choose another name.`,
    systemHint:
      'Vault Signoff keeps its own files by this route. To move them, rename their folder, and the route follows.',
    holdsHome: (folder: string) =>
      `The records and the log are in ${folder}, so this route must lead there. To move them, rename that folder, and the route follows.`,
    holdsRecords: (name: string, file: string, folder: string) =>
      `The route "${name}" leads to files of Vault Signoff that would be lost from sight, such as ${file}. Move them to ${folder} first.`,
    namedInTable: (entry: string, agent: string, file: string) =>
      `The rule "${entry}" for ${agent} in ${file} needs this route, and would stop binding. Change that cell first.`,
    shadowsNever: (entry: string, agent: string, file: string) =>
      `${file} keeps ${agent} out of "${entry}", which would then mean this route instead. Choose another name.`,
    changedMeanwhile: (name: string) =>
      `The route "${name}" has changed since you opened it, so nothing was saved. Open it again.`,
    matchesNothing: (path: string, meant?: string) =>
      `Nothing in the vault matches ${path}, so this rule would do nothing. ${meant ? `Did you mean ${meant}?` : 'Correct the path, or make the folder or note first.'}`,
    globGrantsNothing: (path: string) =>
      `A pattern such as ${path} can only restrict agents, so this rule would do nothing. Name a folder or a note.`,
    notARoute: (path: string) => `${path} would not be read as a route's path, so nothing was changed.`,
    saved: (name: string, path: string, write: string) =>
      `Set the route "${name}" to ${path || '/'}, ${write}`,
    removed: (name: string) => `Removed the route "${name}"`,
  },
  fileMenu: {
    whoChanged: 'Who changed this note',
    whatMay: 'What may agents do here',
    everyAgent: 'Every agent',
    otherAgents: 'Any other agent',
  },
};

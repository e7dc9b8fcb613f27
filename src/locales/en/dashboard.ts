import { number } from '../number';

const TASKS = {
  reading: 'Reading notes',
  records: 'Reading records',
  log: 'Reading the log',
  checking: 'Checking notes',
  comparing: 'Comparing files',
  copying: 'Keeping a copy of each file',
  undoing: 'Putting files back',
  rolling: 'Rolling up proposals',
  archiving: 'Archiving records',
};

export const counted = (count: number, one: string, many = `${one}s`) =>
  `${number(count)} ${count === 1 ? one : many}`;

export const dashboard = {
  number,
  loading: 'Reading the vault…',
  readingLog: 'Reading the log…',
  needsYou: (count: number) =>
    count === 0 ? 'Nothing needs you' : count === 1 ? '1 needs you' : `${number(count)} need you`,
  tabs: {
    inbox: 'Inbox',
    changes: 'Changes',
    jobs: 'Jobs',
    schedules: 'Schedules',
    health: 'Health',
    log: 'Log',
  },
  progress: (task: keyof typeof TASKS, done: number, total: number) =>
    `${TASKS[task]}: ${number(done)} of ${number(total)}`,
  showMore: (next: number, hidden: number) =>
    next === hidden ? `Show ${number(next)} more` : `Show ${number(next)} more of ${number(hidden)}`,
  age(minutes: number) {
    if (minutes < 1) return 'now';
    if (minutes < 60) return `${minutes} min`;
    return minutes < 48 * 60 ? `${Math.floor(minutes / 60)} h` : `${Math.floor(minutes / (24 * 60))} d`;
  },
  paused: {
    title: 'Agents are paused',
    told: 'They are told to stop, and the signoff command refuses their writes.',
    untold:
      'Nothing tells them so until this vault is set up. What they change meanwhile comes to the Inbox.',
    by: (by: string, reason: string | undefined) => `Paused by ${by}${reason ? `: ${reason}` : '.'}`,
    resume: 'Resume',
    resumed: 'Agents may work again.',
  },
  inbox: {
    empty: 'All clear',
    emptyHint:
      'When an agent does something risky, asks for approval or hands over its work, it appears here.',
    agentsBlocked: 'Agents cannot write',
    mapMissing: 'The route map is not on this device',
    stillReadable: 'Until then you can read the records and the log, but not decide.',
    firstFindings: 'Your vault today',
    openFile: (name: string) => `Open ${name}`,
    notSetUp: 'Give agents their rules',
    notSetUpHint:
      'Set-up proposes where agents may write, from the folders you have. It moves and overwrites nothing.',
    arrived: (agent: string, title: string, more: number) =>
      `${agent} needs you: ${title}${more > 0 ? `, and ${more} more` : ''}`,
    unreadable: 'Could not be read',
    today: (activity: readonly { agent: string; entries: number }[]) =>
      `Logged today: ${activity.map(({ agent, entries }) => `${agent} ${number(entries)}`).join(', ')}`,
  },
  jobs: {
    empty: 'No jobs or handoffs yet',
    emptyHint:
      'Agents send them with the signoff command, or drop a file as AGENTS.md tells them. You can write a job yourself.',
    openJobs: 'Jobs',
    openHandoffs: 'Handoffs',
    openProposals: 'Proposals',
    finished: 'Finished',
    left: 'Files not taken in',
    leftBecause: {
      earlier: 'It was here before this folder was set up.',
      repeat: 'It has the same text as an earlier file, so it asks for nothing new.',
      'record-gone': 'It was taken in before. Its note has been moved or deleted, or has not synced yet.',
      'own-note': 'It is taken to be a file of your own, such as a README or a template.',
      unrecognized:
        'It does not read like a job or handoff. A handoff has headings such as “What was done” and “Next steps”.',
      'other-format': 'Only .md and .json files are read. Save it as one of those to have it taken in.',
      old: 'It is an incomplete handoff from over two weeks ago.',
      misplaced: 'It is a record of another kind, and counts only in that kind’s folder.',
    },
    leave: 'Leave it',
    leaveAll: (count: number) => `Leave all ${number(count)} files as they are`,
    takeIn: 'Take in',
  },
  health: {
    checking: 'Checking your notes…',
    stillIndexing: 'Obsidian is still indexing, so orphans are not shown yet.',
    empty: 'No findings',
    emptyHint: (notes: number) =>
      `Checked ${counted(notes, 'note')} for broken links, stale notes and orphans.`,
    filter: 'Filter findings',
    total: (findings: number, notes: number) =>
      `${counted(findings, 'finding')} in ${counted(notes, 'note')}`,
    matching: (shown: number, total: number) => `${number(shown)} of ${counted(total, 'finding')}`,
    scanForSecrets: 'Scan all notes for secrets and line numbers',
    onlyMinor: 'Nothing to act on',
    fresh: 'New since you last looked',
    minor: 'Minor findings',
    causedBy: (author: string, when: string) => `Caused by this change: ${author} · ${when}`,
    inFiles: (findings: number, files: number) =>
      `${counted(findings, 'finding')} in ${counted(files, 'file')}`,
    showEach: 'Show each',
    hideEach: 'Hide',
    clearTargets:
      'Some broken links have a clear target. To undo their repair, tick "Mine too" in the Changes tab.',
    dismissed: 'Snoozed and ignored',
    nextSteps: 'Next steps',
    open: 'Open',
    openOther: (name: string) => `Open ${name}`,
    openOriginal: 'Open the original',
    stillValid: 'Still valid',
    archive: 'Archive…',
    repoint: 'Point the route there',
    snooze: (days: number) => `Snooze for ${counted(days, 'day')}`,
    ignore: 'Ignore',
    showAgain: 'Show again',
    snoozedUntil: (day: string) => `Snoozed until ${day}`,
    ignored: 'Ignored',
  },
};

import { needsYear } from '../needs-year';

const CLASSES: Readonly<Record<string, string>> = {
  vault: 'Vault',
  agent: 'Agent',
  feed: 'Feeds',
  runtime: 'Runtime',
};
const SHARED = { duty: 'the same duty', name: 'nearly the same name', prompt: 'nearly the same prompt' };

export const scheduleView = {
  kind: 'Schedule',
  states: {
    new: 'New',
    ok: 'OK',
    unchecked: 'Not checked',
    quiet: 'Quiet',
    running: 'Running',
    late: 'Late',
    missed: 'Missed',
    stuck: 'Stuck',
    failed: 'Failed',
    unverified: 'Unverified',
    paused: 'Paused',
    gone: 'Gone',
  },
  stateClass: (name: string) => CLASSES[name] ?? name,
  failing: (count: number) => (count === 1 ? '1 schedule failing' : `${count} schedules failing`),
  empty: 'No schedules yet',
  emptyHint:
    'Bring in your agents’ jobs with signoff schedule import, or wrap any cron job in signoff run exec. Hermes’s can also be imported from the settings.',
  time: (at: string) =>
    new Date(at).toLocaleString('en-GB', {
      day: 'numeric',
      month: 'short',
      year: needsYear(at) ? 'numeric' : undefined,
      hour: '2-digit',
      minute: '2-digit',
    }),
  lastRun: (time: string) => `Last ${time}`,
  nextRun: (time: string) => `Next ${time}`,
  old: (time: string) => `Old data: last imported ${time}. Later runs are not known.`,
  recentRuns: 'Recent runs',
  acknowledge: 'Acknowledge',
  expect: (targets: readonly string[]) => `Expect it to change ${targets.join(', ')}`,
  dailyNote: 'the daily note',
  expectNothing: 'It need not change notes',
  silentUntil: (time: string) =>
    `Runs that change nothing and end like this one are not logged until ${time}.`,
  showRun: 'Show run',
  run: {
    started: 'Started',
    due: 'Due',
    finished: 'Finished',
    output: 'Output',
    changes: 'Show its changes',
    writes: 'Wrote',
    unlogged: 'Changed meanwhile, with no log entry',
  },
  rules: {
    titles: {
      'duplicate-owner': 'Duplicate schedules',
      'blind-schedule': 'Schedules without the rules',
      'unbounded-schedule': 'Schedules that may write anywhere',
    },
    duplicate: (shared: keyof typeof SHARED, other: string, otherOwner: string, owner: string) =>
      `${owner} runs this, and ${otherOwner} runs "${other}", with ${SHARED[shared]}. Pause one, or give each its own duty.`,
    blind: (instructions: string, jobId: string) =>
      `It works in the vault, but never loads ${instructions}. In Hermes, set the workdir of job ${jobId} to the vault’s folder.`,
    unbounded: (touched: string[], count: number) =>
      `Its "writes" property is empty, so it may write anywhere.${count > 0 ? ` Its runs have touched ${touched.join(', ')}${count > touched.length ? ' and more' : ''}.` : ''}`,
    bound: 'Limit it to these',
  },
};

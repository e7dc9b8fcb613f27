import { counted } from './dashboard';

const toBe = (isDone: boolean) => (isDone ? '' : 'to be ');

export const tidy = {
  command: 'Tidy up finished records',
  title: 'Tidy up',
  rolled: (count: number) => `Rolled ${counted(count, 'finished proposal')} into a month note`,
  archived: (count: number) => `Archived ${counted(count, 'finished record')}`,
  tooRecent: (days: number) => `Only the person can archive what was finished less than ${days} days ago.`,
  proposals: (count: number, days: number, isDone: boolean) =>
    `${counted(count, 'proposal')} decided over ${days} days ago: ${toBe(isDone)}rolled into one note a month.`,
  records: (count: number, isDone: boolean) =>
    `${counted(count, 'finished job or handoff', 'finished jobs and handoffs')}: ${toBe(isDone)}archived.`,
  where: (folder: string) => `Records are kept whole in ${folder}, and are still found by their ids.`,
  which: 'Archive jobs and handoffs',
  olderThan: (days: number) => (days === 0 ? 'All that are finished' : `Finished over ${days} days ago`),
  none: 'None',
  nothing: 'There is nothing to tidy up.',
  done: 'Tidied up.',
};

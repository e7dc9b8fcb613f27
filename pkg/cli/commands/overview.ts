import { showContext } from '../../../src/core/app/agent-context/operations';
import { showStatus, type Status } from '../../../src/core/app/views/status';
import { isUnsettled, whySkipped } from '../../../src/core/records/drops/skipped-file';
import { en } from '../../../src/locales/en';
import { defineCommand } from '../program/define-command';
import { counted, shortTime, table } from '../program/output';
import { alarmLines } from './replies';

export const contextCommand = defineCommand({
  usage: 'context',
  description:
    'the one read before work: the rules, what you may write, the facts, your jobs, and what was decided or undone',
  input: showContext.input,
  options: { job: '<id> with this job in full', budget: '<characters> at most so long' },
  async run(call, input) {
    const json = await call.perform(showContext, input);
    return { json, lines: () => json.text.split('\n') };
  },
});

export const statusCommand = defineCommand({
  usage: 'status',
  description: 'what needs the person, and how jobs, handoffs and notes stand',
  async run(call) {
    const json = await call.perform(showStatus, {});
    return { json, lines: () => statusLines(json) };
  },
});

function statusLines(status: Status): string[] {
  const { needsPerson, problem, unreadable, notTakenIn } = status;
  const listed = (counts: Record<string, number>) =>
    Object.entries(counts)
      .map(([name, count]) => `${count} ${name}`)
      .join(', ') || 'none';
  const waiting = needsPerson.map(({ id, label, risk, since, title }) => [
    id,
    label,
    risk ?? '',
    shortTime(since),
    title,
  ]);
  const earlier = notTakenIn.filter(({ reason }) => reason === 'earlier').length;
  const unsettled = notTakenIn.filter(isUnsettled);
  return [
    ...(status.paused ? ['Agents are paused. The person resumes with: signoff resume', ''] : []),
    ...(problem ? [`Agents cannot write until this is mended. ${problem.message}`, ''] : []),
    ...(waiting.length > 0
      ? [`Waiting for the person (${waiting.length}):`]
      : status.changes.length > 0
        ? []
        : status.alarms.length + status.deadRules.length + unreadable.length + unsettled.length > 0 || problem
          ? ['No decision is waiting for the person.']
          : ['Nothing is waiting for the person.']),
    ...table(waiting, '  '),
    ...(status.deadRules.length > 0 ? ['', `Rules that protect nothing (${status.deadRules.length}):`] : []),
    ...status.deadRules.map(({ path, message }) => `  ${path}: ${message}`),
    ...alarmLines(status.alarms),
    ...(status.changes.length > 0
      ? ['', `Changes that need the person (${status.changes.length}), for signoff review:`]
      : []),
    ...table(
      status.changes.map(({ id, by, warnings }) => [id, by ?? 'outside Obsidian', warnings.join('. ')]),
      '  ',
    ),
    ...(status.breaches.length > 0 ? ['', `Changed with no log entry (${status.breaches.length}):`] : []),
    ...status.breaches.map(({ path, message }) => `  ${path}: ${message}`),
    ...(unreadable.length > 0 ? ['', 'Could not be read:'] : []),
    ...unreadable.map(({ path, message }) => `  ${path}: ${message}`),
    ...(unsettled.length > 0 ? ['', 'Not taken in, for signoff intake PATH or signoff intake --leave:'] : []),
    ...unsettled.map((file) => `  ${file.path}: ${whySkipped(en, file)}`),
    '',
    ...table([
      ['Jobs', listed(status.jobs)],
      ['Handoffs', listed(status.handoffs)],
      ['Proposals', listed(status.proposals)],
      ['Schedules', listed(scheduleCounts(status)) + oldData(status)],
      [
        'Size',
        `${counted(status.notes, 'note')}; ${size(status.noteBytes)} of Markdown, ${size(status.bytes)} in all`,
      ],
      ['Findings', listed(less(status.findings, status.minorFindings))],
      [
        'Today',
        status.today.map(({ agent, entries }) => `${agent} ${entries}`).join(', ') ||
          'nothing logged by agents',
      ],
      ['Route map', status.routeMap ?? 'none'],
    ]),
    ...(earlier > 0
      ? ['', `${counted(earlier, 'earlier file')} in the record folders: signoff intake PATH takes one in.`]
      : []),
    ...(status.setUp || problem ? [] : ['', 'This vault is not set up yet: run signoff init.']),
  ];
}

function oldData({ oldSchedules: old }: Status): string {
  return old ? ` (old data for ${old.count}: not imported since ${shortTime(old.since)})` : '';
}

function size(bytes: number): string {
  return bytes < 2 ** 20 ? `${Math.ceil(bytes / 2 ** 10)} KB` : `${(bytes / 2 ** 20).toFixed(1)} MB`;
}

/** A run that nobody could check is not counted as ok. */
function scheduleCounts({ schedules, uncheckedSchedules }: Status): Record<string, number> {
  const unchecked = Object.values(uncheckedSchedules).reduce((sum, count) => sum + count, 0);
  return { ...less(schedules, uncheckedSchedules), ...(unchecked > 0 && { unchecked }) };
}

function less(counts: Record<string, number>, taken: Record<string, number>): Record<string, number> {
  const left = Object.entries(counts).map(([name, count]) => [name, count - (taken[name] ?? 0)] as const);
  return Object.fromEntries(left.filter(([, count]) => count > 0));
}

import * as z from 'zod/mini';
import { listLog } from '../../../../src/core/app/list-log';
import { SignoffError } from '../../../../src/core/base/errors';
import { listSchedules, showSchedule } from '../../../../src/core/monitoring/schedules/operations';
import type { commonJson } from '../../../../src/core/records/common-json';
import { showGate } from '../../../../src/core/review/gate/gate';
import { listHandoffs, showHandoff } from '../../../../src/core/review/handoffs/operations';
import { listJobs, showJob } from '../../../../src/core/review/jobs/operations';
import { listProposals, showProposal } from '../../../../src/core/review/proposals/operations';
import { waitForJob, waitInput } from '../../wait-for-job';
import { pageOf, recordReply, REPLY_CHARACTERS } from '../reply';
import { defineTool, type ToolCall } from '../tool';
import { actionFields, offset, optionalText } from '../tool-input';

type Listed = ReturnType<typeof commonJson> & { comment?: string | null };

/** More than a page holds, so that the page can tell whether there are more. */
const LOG_AHEAD = 100;

const REASONS_SHOWN = 10;
/** Codex gives a tool call 60 seconds. */
const MAX_WAIT_SECONDS = 50;

const FILTERS = {
  job: ['id', 'status', 'by', 'wait'],
  handoff: ['id', 'status', 'by'],
  proposal: ['id', 'status', 'by'],
  log: ['by', 'path', 'since'],
  schedule: ['id'],
  gate: ['id'],
};

const SHOW = { job: showJob, handoff: showHandoff, proposal: showProposal };

export const recordsTool = defineTool({
  name: 'records',
  description:
    "List jobs, handoffs, proposals, schedules or log entries. With id, show one and its outcome. gate: how fresh each domain's facts are.",
  readOnly: true,
  input: z.object({
    kind: z.enum(['job', 'handoff', 'proposal', 'log', 'schedule', 'gate']),
    id: optionalText(),
    status: optionalText(),
    ...actionFields(listLog.input, {
      by: 'Only from this agent',
      path: 'log: about this note or folder',
      since: 'log: YYYY-MM-DD',
    }),
    ...actionFields(waitInput, { wait: 'One job: seconds to wait for it to leave status' }),
    offset,
  }),
  run: async (call, { kind, offset: from = 0, ...given }) => {
    const stray = Object.keys(given).find((name) => !FILTERS[kind].includes(name));
    if (stray)
      throw new SignoffError(
        'invalid-input',
        () => `"${stray}" is not for the kind ${kind}, which takes ${FILTERS[kind].join(', ')}.`,
      );
    const { id, status, wait, ...filter } = given;
    if (kind === 'log') return logPage(call, filter, from);
    if (kind === 'schedule') return id ? runsPage(call, id, from) : schedulesPage(call, from);
    if (kind === 'gate') return gatePage(call, id, from);
    if (id && wait) {
      const options = { wait: Math.min(wait, MAX_WAIT_SECONDS), while: status };
      return recordReply(await waitForJob(() => call.perform(showJob, { id }), options, call.signal));
    }
    if (id) return recordReply(await call.perform<(typeof showJob)['input'], Listed>(SHOW[kind], { id }));
    const { records, unreadable } = await listOf(call, kind, status);
    const rows = records.reverse().map(rowOf);
    const by = filter.by?.toLowerCase();
    const { items, total, next } = pageOf(
      rows.filter((row) => !by || row.by === by),
      from,
    );
    return { json: { [`${kind}s`]: items, total, next, ...anyOf(unreadable) } };
  },
});

async function logPage(call: ToolCall, filter: { by?: string; path?: string; since?: string }, from: number) {
  const { entries, unreadable } = await call.perform(listLog, {
    ...filter,
    limit: Math.max(from, 0) + LOG_AHEAD,
  });
  const { items, next } = pageOf(entries, from);
  return { json: { entries: items, next, ...anyOf(unreadable) } };
}

async function schedulesPage(call: ToolCall, from: number) {
  const { schedules, unreadable } = await call.perform(listSchedules, {});
  const { items, total, next } = pageOf(
    schedules.map((each) => ({ ...each, runs: undefined })),
    from,
  );
  return { json: { schedules: items, total, next, ...anyOf(unreadable) } };
}

/** A list that lacks what could not be read must say so. */
function anyOf(unreadable: readonly object[]) {
  return unreadable.length > 0 && { unreadable: pageOf(unreadable, 0, REPLY_CHARACTERS / 4).items };
}

async function runsPage(call: ToolCall, name: string, from: number) {
  const schedule = await call.perform(showSchedule, { name });
  const { items, next } = pageOf(schedule.runs, from);
  return { json: { ...schedule, prompt: undefined, runs: items, next } };
}

async function gatePage(call: ToolCall, domain: string | undefined, from: number) {
  const gate = await call.perform(showGate, { domains: domain ? [domain] : [] });
  const brief = gate.domains.map((each) => ({
    domain: each.domain,
    status: each.status,
    reasons: each.reasons.slice(0, REASONS_SHOWN),
  }));
  const { items, next } = pageOf(brief, from);
  return { json: { ...gate, domains: items, next } };
}

/** `status` is only cast: each operation validates it against its own statuses. */
async function listOf(
  call: ToolCall,
  kind: keyof typeof SHOW,
  status?: string,
): Promise<{ records: Listed[]; unreadable: readonly object[] }> {
  const input = { status: status as 'conflicted' | undefined };
  if (kind === 'job')
    return call.perform(listJobs, input).then(({ jobs, unreadable }) => ({ records: jobs, unreadable }));
  if (kind === 'handoff')
    return call
      .perform(listHandoffs, input)
      .then(({ handoffs, unreadable }) => ({ records: handoffs, unreadable }));
  const { proposals, unreadable } = await call.perform(listProposals, input);
  return { records: proposals, unreadable };
}

function rowOf({ id, status, title, trail, comment }: Listed) {
  return { id, status, title, by: trail[0]?.by, since: trail.at(-1)?.at, ...(comment && { comment }) };
}

import { isAbsolute, relative } from 'node:path';
import * as z from 'zod/mini';
import { listLog } from '../../../src/core/app/list-log';
import { wasRedacted } from '../../../src/core/base/secrets/redact';
import { calendarDay, checkOrThrow } from '../../../src/core/base/validation';
import { addLogEntry } from '../../../src/core/writes/log/operations';
import { defineCommand } from '../program/define-command';
import { shortTime, table } from '../program/output';

const list = defineCommand({
  usage: 'list',
  description: 'the newest entries (the default)',
  isDefault: true,
  input: z.extend(listLog.input, { date: z.optional(calendarDay) }),
  options: {
    by: '<agent> only this agent and its profiles, or "person"',
    date: { help: '<day> only this day', conflicts: ['since', 'until'] },
    since: '<day> from this day on',
    until: '<day> up to and including this day',
    path: '<text> only entries with a path that contains this',
    limit: '<count> how many',
  },
  async run(call, { date, since = date, until = date, ...filter }) {
    checkOrThrow(z.object({ date: z.optional(calendarDay) }), { date });
    const json = await call.perform(listLog, { ...filter, since, until });
    const rows = json.entries.map(
      ({ id, at, agent, action, summary, paths, job, handoff, proposal, status, source, amended }) => {
        const about = status
          ? `${proposal ?? handoff ?? job ?? ''}: ${status}`
          : (source ?? paths.join(', '));
        return [
          shortTime(at),
          source ? '' : id,
          agent,
          amended ? `${action} (with edits)` : action,
          about ? `${summary} [${about}]` : summary,
        ];
      },
    );
    const more = json.more ? ['There are older entries: raise --limit, or narrow the search.'] : [];
    const lines = [...table(rows), ...more, ...json.unreadable.map(({ message }) => message)];
    return { json, lines: () => (lines.length > 0 ? lines : ['No entries.']) };
  },
});

const add = defineCommand({
  usage: 'add <text>',
  description: 'say what you did',
  input: z.extend(addLogEntry.input, { path: addLogEntry.input.shape.paths }),
  options: { path: '<target> a note that it concerns; may be repeated' },
  async run(call, { text, path }) {
    const json = await call.perform(addLogEntry, {
      text,
      paths: path?.map((each) => fromRoot(call.vault, each)),
    });
    return {
      json,
      lines: () => [`Logged as ${json.id}${wasRedacted(json) ? ', with a secret redacted' : ''}.`],
    };
  },
});

export const logCommand = defineCommand({
  usage: 'log',
  description: 'read the operation log, or add to it',
  subcommands: [list, add],
});

/** Agents often pass the absolute path that they gave to their own file tools. */
function fromRoot(root: string, path: string): string {
  return isAbsolute(path) ? relative(root, path) : path;
}

import { Option, type Command } from 'commander';
import { isAbsolute, relative } from 'node:path';
import * as z from 'zod/mini';
import { wasRedacted } from '../../../src/core/base/secrets/redact';
import { calendarDay, checkOrThrow } from '../../../src/core/base/validation';
import { addLogEntry, listLog } from '../../../src/core/writes/log/operations';
import { respond } from '../program/invocation';
import { shortTime, table } from '../program/output';
import { repeated } from './options';

interface ListOptions {
  readonly by?: string;
  readonly date?: string;
  readonly since?: string;
  readonly until?: string;
  readonly path?: string;
  readonly limit?: number;
}

export function addLogCommands(program: Command): void {
  const log = program.command('log').description('read the operation log, or add to it');

  log
    .command('list', { isDefault: true })
    .description('the newest entries (the default)')
    .option('--by <agent>', 'only this agent and its profiles, or "person"')
    .addOption(new Option('--date <day>', 'only this day').conflicts(['since', 'until']))
    .option('--since <day>', 'from this day on')
    .option('--until <day>', 'up to and including this day')
    .option('--path <text>', 'only entries with a path that contains this')
    .option('--limit <count>', 'how many (default: 50)', Number)
    .action(
      respond(async (call, { date, since = date, until = date, ...filter }: ListOptions) => {
        checkOrThrow(z.object({ date: z.optional(calendarDay) }), { date });
        const json = await call.perform(listLog, { ...filter, since, until });
        const rows = json.entries.map(
          ({ id, at, agent, action, summary, paths, job, handoff, proposal, status, source }) => {
            const about = status
              ? `${proposal ?? handoff ?? job ?? ''}: ${status}`
              : (source ?? paths.join(', '));
            return [
              shortTime(at),
              source ? '' : id,
              agent,
              action,
              about ? `${summary} [${about}]` : summary,
            ];
          },
        );
        const more = json.more ? ['There are older entries: raise --limit, or narrow the search.'] : [];
        return { json, lines: () => (rows.length > 0 ? [...table(rows), ...more] : ['No entries.']) };
      }),
    );

  log
    .command('add <text>')
    .description('say what you did')
    .option('--path <target>', 'a note that it concerns; may be repeated', repeated)
    .action(
      respond(async (call, text: string, { path }: { path?: string[] }) => {
        const json = await call.perform(addLogEntry, {
          text,
          paths: path?.map((each) => fromRoot(call.vault, each)),
        });
        return {
          json,
          lines: () => [`Logged as ${json.id}${wasRedacted(json) ? ', with a secret redacted' : ''}.`],
        };
      }),
    );
}

/** Agents' own file tools deal in absolute paths. */
function fromRoot(root: string, path: string): string {
  return isAbsolute(path) ? relative(root, path) : path;
}

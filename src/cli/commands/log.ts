import { Option, type Command } from 'commander';
import { addLogEntry, listLog } from '../../core/log/operations';
import { respond } from '../invocation';
import { shortTime, table } from '../output';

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
        const json = await call.perform(listLog, { ...filter, since, until });
        const rows = json.entries.map(
          ({ at, agent, action, summary, paths, job, handoff, status, source }) => {
            const about = status ? `${job ?? handoff ?? ''}: ${status}` : (source ?? paths.join(', '));
            return [shortTime(at), agent, action, about ? `${summary} [${about}]` : summary];
          },
        );
        const more = json.more ? ['There are older entries: raise --limit, or narrow the search.'] : [];
        return { json, lines: () => (rows.length > 0 ? [...table(rows), ...more] : ['No entries.']) };
      }),
    );

  log
    .command('add <text>')
    .description('say what you did')
    .option('--path <target>', 'a note that it concerns; may be repeated', (path, all: string[] = []) => [
      ...all,
      path,
    ])
    .action(
      respond(async (call, text: string, { path }: { path?: string[] }) => {
        const json = await call.perform(addLogEntry, { text, paths: path });
        return { json, lines: () => [`Logged as ${json.id}.`] };
      }),
    );
}

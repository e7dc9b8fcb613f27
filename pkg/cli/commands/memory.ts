import type { Command } from 'commander';
import { DEFAULT_DAYS, filterSeen } from '../../../src/core/assistant/feeds/seen';
import {
  KINDS,
  memoryOperations,
  remember,
  type Remembered,
} from '../../../src/core/assistant/memory/operations';
import type { StoreUsage } from '../../../src/core/assistant/memory/usage';
import { SignoffError } from '../../../src/core/base/errors';
import { shorten } from '../../../src/core/base/text/inert';
import { hermesMemory } from '../../node/schedulers';
import { respond, type Invocation } from '../program/invocation';
import { EXIT, table, type Reply } from '../program/output';
import { readTextOption } from '../program/read-input';
import { runOption } from './options';

interface RememberOptions {
  readonly kind?: string;
  readonly title?: string;
  readonly file?: string;
  readonly run?: string;
}

interface PromoteOptions {
  readonly to?: string;
  readonly from?: string;
  readonly run?: string;
}

const REMEMBER_HELP = `
  event      today's Log          lesson     the hot memory, which every agent gets
  error      troubleshooting      fact       memory
  procedure  a note in skills     any other  inbox

Exit code 0 means filed, now or before. 5 means NOT written, but proposed to the person.`;

export function addMemoryCommands(program: Command): void {
  program
    .command('remember [text]')
    .description('file something in its place, once, with date and author')
    .option('--kind <kind>', KINDS.join(', '))
    .option('--title <title>', 'names the skill, or the note where the route is a folder')
    .option('--file <file>', 'the text from a file; - reads standard input')
    .addOption(runOption())
    .addHelpText('after', REMEMBER_HELP)
    .action(
      respond(async (call, given: string | undefined, { file, ...options }: RememberOptions) => {
        if ((given === undefined) === (file === undefined))
          throw new SignoffError(
            'invalid-input',
            () => 'Give the text either as an argument or with --file.',
          );
        const text = given ?? (await readTextOption(call.terminal, file ?? ''));
        return filedReply(await call.perform(remember, { text, ...options }));
      }),
    );

  addMemoryCommand(program);

  program
    .command('seen [items...]')
    .description('print the URLs or ids that recent notes do not mention; exits with 1 when none is new')
    .requiredOption('--in <target>', 'the route, folder or note to look in')
    .option('--days <days>', 'how many days before today count', Number, DEFAULT_DAYS)
    .option('--file <file>', 'more items, one a line; - reads standard input')
    .action(
      respond(
        async (call, given: string[], { file, ...where }: { in: string; days: number; file?: string }) => {
          if (given.length === 0 && file === undefined)
            throw new SignoffError('invalid-input', () => 'Give the items as arguments or with --file.');
          const more = file === undefined ? [] : (await readTextOption(call.terminal, file)).split(/[\r\n]+/);
          const json = await call.perform(filterSeen, { items: [...given, ...more], ...where });
          return {
            json,
            lines: () => json.unseen,
            exitCode: json.unseen.length > 0 ? EXIT.done : EXIT.checkFailed,
          };
        },
      ),
    );
}

function addMemoryCommand(program: Command): void {
  const memory = program
    .command('memory')
    .description("how full the hot memory and Hermes's own are, and their entries")
    .option('--home <dir>', "Hermes's home, if not the usual one");
  const operations = (call: Invocation) =>
    memoryOperations(hermesMemory(call.terminal.env, memory.opts<{ home?: string }>().home));

  memory.action(
    respond(async (call) => {
      const json = await call.perform(operations(call).usage, {});
      const none = 'There is no "hot_memory" route, and no memory of Hermes on this computer.';
      return {
        json,
        lines: () => [
          ...(json.stores.length > 0 ? json.stores.flatMap(storeLines) : [none]),
          ...json.problems,
        ],
      };
    }),
  );

  memory
    .command('promote <entries...>')
    .description('move entries, by their ids, to a living note')
    .option('--to <target>', 'the note; by default the memory route')
    .option('--from <store>', 'needed only for an entry that several stores have')
    .addOption(runOption())
    .action(
      respond(async (call, entries: string[], options: PromoteOptions) => {
        const json = await call.perform(operations(call).promote, { entries, ...options });
        return filedReply(
          json,
          json.remove.flatMap((text) => ['§', ...text.split('\n')]).concat(json.remove.length > 0 ? '§' : []),
        );
      }),
    );
}

function storeLines({ name, path, device, used, limit, percent, full, entries }: StoreUsage): string[] {
  const where = device ? ` (as recorded on device ${device})` : path ? ` (${path})` : '';
  return [
    `${name}${where}: ${used} of ${limit} characters, ${percent}%`,
    ...table(
      entries.map(({ id, date, text }) => [id, date ?? '', shorten(text, 100)]),
      '  ',
    ),
    ...(full && !device ? ['  Make room, from the top: signoff memory promote ID...'] : []),
  ];
}

function filedReply(json: Remembered, more: readonly string[] = []): Reply {
  const { outcome, id, link, message } = json;
  if (outcome === 'proposed')
    return { json, lines: () => [message, `Send the person this link: ${link}`], exitCode: EXIT.proposed };
  return {
    json,
    lines: () => [
      message,
      ...more,
      ...(outcome === 'written' && id ? [`Undo: signoff undo ${id}`] : []),
      link,
    ],
  };
}

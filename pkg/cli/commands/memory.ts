import * as z from 'zod/mini';
import { filterSeen } from '../../../src/core/assistant/feeds/seen';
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
import { defineCommand, runOption } from '../program/define-command';
import type { Invocation } from '../program/invocation';
import { EXIT, table, type Reply } from '../program/output';
import { readTextOption } from '../program/read-input';

const REMEMBER_HELP = `
  event      today's Log          lesson     the hot memory, which every agent gets
  error      troubleshooting      fact       memory
  procedure  a note in skills     any other  inbox

Exit code 0 means filed, now or before. 5 means NOT written, but proposed to the person.`;

const optionalText = z.optional(z.string());

const operationsOf = (call: Invocation, home?: string) =>
  memoryOperations(hermesMemory(call.terminal.env, home));

export const rememberCommand = defineCommand({
  usage: 'remember [text]',
  description: 'file something in its place, once, with date and author',
  input: z.extend(remember.input, { text: optionalText, file: optionalText }),
  options: {
    kind: `<kind> ${KINDS.join(', ')}`,
    title: '<title> names the skill, or the note where the route is a folder',
    file: '<file> the text from a file; - reads standard input',
    run: runOption(),
  },
  helpAfter: REMEMBER_HELP,
  async run(call, { text: given, file, ...options }) {
    if ((given === undefined) === (file === undefined))
      throw new SignoffError('invalid-input', () => 'Give the text either as an argument or with --file.');
    const text = given ?? (await readTextOption(call.terminal, file ?? ''));
    return filedReply(await call.perform(remember, { text, ...options }));
  },
});

const promote = defineCommand({
  usage: 'promote <entries...>',
  description: 'move entries, by their ids, to a living note',
  input: (call: Invocation) => z.extend(operationsOf(call).promote.input, { home: optionalText }),
  options: {
    to: '<target> the note; by default the memory route',
    from: '<store> needed only for an entry that several stores have',
    run: runOption(),
  },
  inherited: ['home'],
  async run(call, { home, ...input }) {
    const json = await call.perform(operationsOf(call, home).promote, input);
    return filedReply(
      json,
      json.remove.flatMap((text) => ['§', ...text.split('\n')]).concat(json.remove.length > 0 ? '§' : []),
    );
  },
});

export const memoryCommand = defineCommand({
  usage: 'memory',
  description: "how full the hot memory and Hermes's own are, and their entries",
  input: z.object({ home: optionalText }),
  options: { home: "<dir> Hermes's home, if not the usual one" },
  subcommands: [promote],
  async run(call, { home }) {
    const json = await call.perform(operationsOf(call, home).usage, {});
    const none = 'There is no "hot_memory" route, and no memory of Hermes on this computer.';
    return {
      json,
      lines: () => [...(json.stores.length > 0 ? json.stores.flatMap(storeLines) : [none]), ...json.problems],
    };
  },
});

export const seenCommand = defineCommand({
  usage: 'seen [items...]',
  description: 'print the URLs or ids that recent notes do not mention; exits with 1 when none is new',
  input: z.extend(filterSeen.input, { file: optionalText }),
  options: {
    in: '<target> the route, folder or note to look in',
    days: '<days> how many days before today count',
    file: '<file> more items, one a line; - reads standard input',
  },
  async run(call, { items, file, ...where }) {
    if (items.length === 0 && file === undefined)
      throw new SignoffError('invalid-input', () => 'Give the items as arguments or with --file.');
    const more = file === undefined ? [] : (await readTextOption(call.terminal, file)).split(/[\r\n]+/);
    const json = await call.perform(filterSeen, { items: [...items, ...more], ...where });
    return {
      json,
      lines: () => json.unseen,
      exitCode: json.unseen.length > 0 ? EXIT.done : EXIT.checkFailed,
    };
  },
});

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

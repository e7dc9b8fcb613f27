import * as z from 'zod/mini';
import { count, described, flag, offset, text } from '../fields';
import { pageOf, REPLY_CHARACTERS } from '../reply';
import { defineTool } from '../tool';

export const searchTool = defineTool({
  name: 'search',
  description: 'Find notes by text, title or alias, best first. Any language; accents are optional.',
  readOnly: true,
  input: z.object({
    query: text('Words, or a "phrase"'),
    route: text('Only this route or folder'),
    tag: text(),
    since: text('YYYY-MM-DD'),
    until: text(),
    all: flag('Also archived and held-back notes'),
    limit: count(),
    offset,
  }),
  run: async (call, input) => {
    const found = await call.perform(call.find.search, input);
    const { items: results, next: cutAt } = pageOf(found.results);
    return { json: { ...found, results, next: cutAt === null ? found.next : (input.offset ?? 0) + cutAt } };
  },
});

export const readTool = defineTool({
  name: 'read',
  description: "A note's text, and its hash for write.",
  readOnly: true,
  input: z.object({
    name: described(z.string(), 'Path, route, [[link]], title, alias or leading number'),
    heading: text('Only this section'),
    from: count('First line'),
    to: count(),
    offset,
  }),
  run: async (call, input) => {
    const { text: note, ...about } = await call.perform(call.find.read, {
      ...input,
      maxChars: REPLY_CHARACTERS,
    });
    const isOfWhole =
      !input.heading &&
      !input.from &&
      about.next === null &&
      about.to >= about.lines &&
      (about.from <= 1 || input.offset !== undefined);
    if (isOfWhole) call.readInPart.delete(about.hash);
    else call.readInPart.add(about.hash);
    return { json: about, text: note };
  },
});

export const listTool = defineTool({
  name: 'list',
  description: 'The folders and files in a route or folder, or in the root.',
  readOnly: true,
  input: z.object({ target: text(), offset }),
  run: async (call, input) => {
    const json = await call.perform(call.find.list, input);
    const { items, next } = pageOf([...json.folders, ...json.files], 0, REPLY_CHARACTERS, Infinity);
    return {
      json: next === null ? json : await call.perform(call.find.list, { ...input, limit: items.length }),
    };
  },
});

import * as z from 'zod/mini';
import { pageOf, REPLY_CHARACTERS } from '../reply';
import { defineTool, type HostOperations } from '../tool';
import { toolFields } from '../tool-input';

export const searchTool = ({ find: { search } }: HostOperations) =>
  defineTool({
    name: 'search',
    description: 'Find notes by text, title or alias, best first. Any language; accents are optional.',
    readOnly: true,
    input: z.object(
      toolFields(search.input, {
        query: 'Words or a question. Only what is "quoted" is required',
        route: 'Only this route or folder',
        tag: '',
        since: 'YYYY-MM-DD',
        until: '',
        all: 'Also archived and held-back notes',
        limit: '',
        offset: '',
      }),
    ),
    run: async (call, input) => {
      const found = await call.perform(search, input);
      const { items: results, next: cutAt } = pageOf(found.results);
      return { json: { ...found, results, next: cutAt === null ? found.next : (input.offset ?? 0) + cutAt } };
    },
  });

export const readTool = ({ find: { read } }: HostOperations) =>
  defineTool({
    name: 'read',
    description: "A note's text, and its hash for write.",
    readOnly: true,
    input: z.object(
      toolFields(read.input, {
        name: 'Path, route, [[link]], title, alias or leading number',
        heading: 'Only this section',
        from: 'First line',
        to: '',
        offset: '',
      }),
    ),
    run: async (call, input) => {
      const { text: note, ...about } = await call.perform(read, {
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

export const listTool = ({ find: { list } }: HostOperations) =>
  defineTool({
    name: 'list',
    description: 'The folders and files in a route or folder, or in the root.',
    readOnly: true,
    input: z.object(toolFields(list.input, { target: '', offset: '' })),
    run: async (call, input) => {
      const json = await call.perform(list, input);
      const { items, next } = pageOf([...json.folders, ...json.files], 0, REPLY_CHARACTERS, Infinity);
      return {
        json: next === null ? json : await call.perform(list, { ...input, limit: items.length }),
      };
    },
  });

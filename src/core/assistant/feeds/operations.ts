import * as z from 'zod/mini';
import { readInertLine } from '../../base/text/inert';
import { filledText } from '../../base/validation';
import { defineOperation } from '../../vault/operation';
import { keyOf } from './item-key';
import { comparableText, keysIn, mentionsId } from './mentions';
import { recentNotes } from './recent-notes';

export const DEFAULT_DAYS = 30;

/** Splits URLs and ids by whether recent notes mention them. Each keeps its spelling and place, and comes once. */
export const filterSeen = defineOperation({
  name: 'feeds.seen',
  access: 'read',
  input: z.object({
    items: z.array(z.string().check(z.trim(), z.maxLength(4000))),
    in: filledText,
    days: z._default(z.int().check(z.minimum(0), z.maximum(36_500)), DEFAULT_DAYS),
  }),
  run: async (context, { items, in: target, days }) => {
    const notes = await recentNotes(context, target, days);
    const keys = new Set(notes.flatMap(keysIn));
    let prose: string | undefined;
    const result = { unseen: [] as string[], seen: [] as string[] };
    const listed = new Set<string>();
    for (const item of items) {
      const key = keyOf(item);
      const id = comparableText(item);
      if (item === '' || listed.has(key ?? id)) continue;
      listed.add(key ?? id);
      const isSeen = key
        ? keys.has(key)
        : mentionsId((prose ??= notes.map((note) => comparableText(readInertLine(note))).join('\n')), id);
      result[isSeen ? 'seen' : 'unseen'].push(item);
    }
    return result;
  },
});

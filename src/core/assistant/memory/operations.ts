import * as z from 'zod/mini';
import { phraseOf, SignoffError } from '../../base/errors';
import { filledText } from '../../base/validation';
import type { WriteResult } from '../../review/proposals/propose';
import { defineOperation } from '../../vault/operation';
import type { HermesMemory } from './hermes-memory';
import { promoteFields, promoteFrom, promoteHot } from './promote';
import { HOT_MEMORY, hotMemory, type MemoryStore } from './stores';
import { storeUsage } from './usage';

export { MEMORY_KINDS as KINDS, remember, type Remembered } from './remember';

export interface Promoted extends WriteResult {
  readonly from: string;
  /** The entries that Hermes can now remove from its own memory, word for word. Empty until they are in the note. */
  readonly remove: readonly string[];
}

/** Makes the memory operations for the command and the MCP server, which run on the machine that has Hermes's files. */
export function memoryOperations(hermes: HermesMemory) {
  const usage = defineOperation({
    name: 'memory.usage',
    access: 'read',
    input: z.object({}),
    run: async (context) => {
      const problems: string[] = [];
      const live = await hermes().catch((error: unknown) => void problems.push(phraseOf(error)(context.t)));
      return { stores: await storeUsage(context, live), problems };
    },
  });

  const promote = defineOperation({
    name: promoteHot.name,
    access: 'write',
    /** `from` names a store, and is needed only for an entry that is in several stores. */
    input: z.object({ ...promoteFields, from: z.optional(filledText) }),
    run: async (context, { from, ...given }): Promise<Promoted> => {
      const request = { ...given, entries: given.entries.map((id) => id.toLowerCase()) };
      const holdsSome = ({ entries }: MemoryStore) => entries.some(({ id }) => request.entries.includes(id));
      const hot = await hotMemory(context);
      const isHot = from === undefined ? hot && holdsSome(hot) : from === HOT_MEMORY;
      const stores = isHot ? [] : await hermes();
      const store = stores.find(
        from === undefined ? holdsSome : ({ name }) => [from, `${from}:memory`].includes(name),
      );
      if (from !== undefined && !isHot && !store) throw noSuchStore(from, [...(hot ? [hot] : []), ...stores]);
      if (!store && !hot && stores.length > 0)
        throw new SignoffError('not-found', (t) => t.memory.noEntries('Hermes', request.entries));
      if (!store) return { ...(await promoteHot.run(context, request)), from: HOT_MEMORY, remove: [] };

      const result = await promoteFrom(context, store, request);
      const { outcome, path } = result;
      if (outcome === 'proposed') {
        const message = `${result.message} Remove nothing from your own memory yet: once it is approved, promote the same entries again.`;
        return { ...result, message, from: store.name, remove: [] };
      }
      return {
        ...result,
        message: `Copied to ${path}. Now remove these entries from ${store.name} with your own memory tool.`,
        from: store.name,
        remove: store.entries.filter(({ id }) => request.entries.includes(id)).map(({ text }) => text),
      };
    },
  });

  return { usage, promote };
}

function noSuchStore(name: string, stores: readonly MemoryStore[]): SignoffError {
  const known = stores.map((store) => store.name).join(', ') || 'none';
  return new SignoffError(
    'not-found',
    () => `There is no memory called "${name}". On this computer: ${known}.`,
  );
}

import { redact } from '../../base/secrets/redact';
import type { Context } from '../../vault/context';
import { longestUnchangedFirst, withoutDoubles } from './entries';
import { recordedFullness } from './recorded-fullness';
import { hotMemory, isFull, percentOf, type Store } from './stores';

export type StoreUsage = ReturnType<typeof usageOf>;

/** The vault's hot memory, the stores that were just read on this computer, and the numbers recorded of any others. */
export async function storeUsage(context: Context, live: readonly Store[] = []): Promise<StoreUsage[]> {
  const hot = await hotMemory(context);
  const recorded = (await recordedFullness(context)).filter(
    ({ device, name }) => device !== context.ids.device() || !live.some((store) => store.name === name),
  );
  return [
    ...[...(hot ? [hot] : []), ...live].map((store) => usageOf(store)),
    ...recorded.map((store) => usageOf({ ...store, entries: [] }, store.device)),
  ];
}

function usageOf(store: Store, device?: string) {
  const { name, path, used, limit, entries } = store;
  return {
    name,
    path: path ?? null,
    /** Set where only the numbers are known, as that device recorded them. */
    device: device ?? null,
    used,
    limit,
    percent: percentOf(store),
    full: isFull(store),
    entries: longestUnchangedFirst(withoutDoubles(entries)).map(({ id, text, date, author }) => ({
      id,
      text: redact(text),
      date: date ?? null,
      author: author ?? null,
    })),
  };
}

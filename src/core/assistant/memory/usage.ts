import { joinPath, nameOf } from '../../base/paths';
import { redact } from '../../base/secrets/redact';
import { inertCode, readInertCode } from '../../base/text/inert';
import { readProperties } from '../../markdown/properties/read-properties';
import { dismissalsFolder } from '../../vault/config/system-folders';
import type { Context } from '../../vault/context';
import { listNotes, ownNotePath, type LineStore } from '../../vault/line-store';
import { isNewerFormat, ownNoteHead } from '../../vault/own-note';
import { longestUnchangedFirst, withoutDoubles } from './entries';
import type { HermesMemory } from './hermes-memory';
import { hotMemory, isFull, percentOf, type Fullness, type MemoryStore } from './stores';

export type StoreUsage = ReturnType<typeof usageOf>;

/**
 * The usage of the vault's hot memory, of the `live` stores read on this computer, and of any others as last recorded.
 */
export async function storeUsage(context: Context, live: readonly MemoryStore[] = []): Promise<StoreUsage[]> {
  const hot = await hotMemory(context);
  const recorded = (await recordedFullness(context)).filter(
    ({ device, name }) => device !== context.ids.device() || !live.some((store) => store.name === name),
  );
  return [
    ...[...(hot ? [hot] : []), ...live].map((store) => usageOf(store)),
    ...recorded.map((store) => usageOf({ ...store, entries: [] }, store.device)),
  ];
}

function usageOf(store: MemoryStore, device?: string) {
  const { name, path, used, limit, entries } = store;
  return {
    name,
    path: path ?? null,
    /** The device that recorded the numbers, for a store that was not read just now. */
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

const LINE = /^[-*+] +`([^`]+)`: (\d+) of ([1-9]\d*) characters/gm;

interface RecordedFullness extends Fullness {
  /** The note that records it. */
  readonly path: string;
  readonly device: string;
}

/** These notes are stored with the product's own lists, where agents cannot write and the audit does not look. */
function fullnessStore({ control, ids }: Context): LineStore {
  return {
    folder: joinPath(dismissalsFolder(control.folders), 'memory'),
    type: 'memory',
    ownName: `${ids.device()}.md`,
  };
}

/** Records how full Hermes's stores are on this device, so that other devices can show it. Their text is not copied. */
export async function recordFullness(context: Context, hermes: HermesMemory): Promise<void> {
  const { files } = context;
  // If a file cannot be read, keep the last numbers rather than fail the import that calls this.
  const stores = await hermes().catch(() => undefined);
  if (!stores) return;
  const lines = stores.map(
    ({ name, used, limit }) => `- ${inertCode(name)}: ${used} of ${limit} characters\n`,
  );
  const store = fullnessStore(context);
  const path = ownNotePath(store);
  const text = ownNoteHead(store.type) + lines.join('');
  const old = await files.read(path);
  if (old === null) return lines.length > 0 ? files.create(path, text) : undefined;
  if (old.replaceAll('\r\n', '\n') !== text && !isNewerFormat(readProperties(old).properties))
    await files.update(path, () => text);
}

async function recordedFullness(context: Context): Promise<RecordedFullness[]> {
  const stores: RecordedFullness[] = [];
  for (const path of await listNotes(context.files, fullnessStore(context))) {
    // Skip conflict copies, which have longer names and older numbers.
    const device = /^([a-z\d]+)\.md$/.exec(nameOf(path))?.[1];
    const text = (device && (await context.files.read(path))) || '';
    const { properties } = readProperties(text);
    if (!device || properties.signoff !== 'memory' || isNewerFormat(properties)) continue;
    for (const [, name = '', used, limit] of text.matchAll(LINE))
      stores.push({ name: readInertCode(name), used: Number(used), limit: Number(limit), path, device });
  }
  return stores;
}

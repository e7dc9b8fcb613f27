import { joinPath } from '../../base/paths';
import type { Ports } from '../../vault/ports';
import { historyFolder } from '../../vault/replica';
import type { Change } from '../change';
import { encodeIndex, HISTORY_FORMAT, indexName, readIndexName, SPARE, type Part } from './format';
import type { History } from './history';

const TIMES_KEPT = 100;

/** What a checkpoint holds of a history, apart from its packs. `drops` names paths of which nothing may stay. */
export function partsOf(
  history: History,
  changes: readonly Change[] = history.changes,
  drops: (path: string) => boolean = () => false,
): Part[] {
  const ids = new Set(changes.map(({ id }) => id));
  const effects = [...history.effects].flatMap(([key, effect]) => {
    const links = effect.links?.filter(({ source, was }) => !drops(source) && !drops(was));
    return ids.has(key.slice(0, key.indexOf(' '))) ? [[key, { ...effect, links }] as const] : [];
  });
  return [
    {
      past: changes.map((change) =>
        change.from && drops(change.from) ? { ...change, from: undefined } : change,
      ),
    },
    { files: [...history.files.values()].filter(([path]) => !drops(path)) },
    { effects },
    { awaited: [...history.awaited].filter(([path]) => !drops(path)) },
    { settings: { ...history.settings, unseen: history.settings.unseen?.filter((path) => !drops(path)) } },
  ];
}

/** Writes a checkpoint that replaces all of a history's index files and some of its packs, and removes those. */
export async function writeCheckpoint(
  ports: Ports,
  history: History,
  parts: readonly Part[],
  obsoletePacks: readonly string[] = [],
): Promise<void> {
  const { files, ids, clock } = ports;
  const replaces = [...new Set([...history.indexes, ...history.leftovers, ...obsoletePacks])].sort();
  const times = [...history.times.slice(-TIMES_KEPT), clock.now().getTime()];
  const bytes = await encodeIndex(ports, [{ header: { format: HISTORY_FORMAT, times, replaces } }, ...parts]);
  const name = indexName(history.serial + 1, ids.next(), true);
  for (const each of [name, name + SPARE])
    await files.createHidden(joinPath(historyFolder(history.replica.id), each), bytes);
  await removeReplaced(ports, history, replaces);
}

/** Windows does not delete a file that a backup has open. It then stays among the leftovers, for a later snapshot. */
export async function removeReplaced(ports: Ports, history: History, names: Iterable<string>): Promise<void> {
  for (const name of [...names])
    await removeFromStore(ports, history, name).then(
      () => history.leftovers.delete(name),
      () => history.leftovers.add(name),
    );
}

export async function removeFromStore({ files }: Ports, { replica }: History, name: string): Promise<void> {
  for (const each of readIndexName(name)?.isCheckpoint ? [name + SPARE, name] : [name])
    await files.removeHidden(joinPath(historyFolder(replica.id), each));
}

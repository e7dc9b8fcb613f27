import { joinPath } from '../../base/paths';
import type { Ports } from '../../vault/ports';
import { historyFolder } from '../../vault/replica';
import type { Change } from '../change';
import { encodeIndex, HISTORY_FORMAT, indexName, SPARE, type Part } from './format';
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
    { settings: history.settings },
  ];
}

/** Writes a checkpoint that replaces all of a history's index files, and removes those. */
export async function writeCheckpoint(ports: Ports, history: History, parts: readonly Part[]): Promise<void> {
  const { files, ids, clock } = ports;
  const folder = historyFolder(history.replica.id);
  const replaces = [...history.indexes].sort();
  const times = [...history.times.slice(-TIMES_KEPT), clock.now().getTime()];
  const bytes = await encodeIndex(ports, [{ header: { format: HISTORY_FORMAT, times, replaces } }, ...parts]);
  const name = indexName(history.serial + 1, ids.next(), true);
  for (const each of [name, name + SPARE]) await files.createHidden(joinPath(folder, each), bytes);
  for (const each of replaces)
    for (const suffix of each.includes('.all.') ? [SPARE, ''] : [''])
      await files.removeHidden(joinPath(folder, each + suffix));
}

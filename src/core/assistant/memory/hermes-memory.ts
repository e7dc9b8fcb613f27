import { isObject } from '../../base/json';
import { readYaml } from '../../markdown/properties/read-properties';
import { hermesHomes } from '../../monitoring/schedules/import/hermes/profiles';
import type { SchedulerHost } from '../../monitoring/schedules/import/scheduler-host';
import { entryOf } from './entries';
import type { MemoryStore } from './stores';

/** Reads Hermes's own memory, in all its profiles. The product never writes to it. */
export type HermesMemory = () => Promise<MemoryStore[]>;

const DELIMITER = '\n§\n';

const STORES = [
  { name: 'memory', file: 'MEMORY.md', limit: 2200, switch: 'memory_enabled' },
  { name: 'user', file: 'USER.md', limit: 1375, switch: 'user_profile_enabled' },
];

/** Makes a reader for the memory of the Hermes installed in `home`, or in its default folder. */
export function hermesMemoryOn(machine: SchedulerHost, home?: string): HermesMemory {
  return async () => {
    const stores: MemoryStore[] = [];
    for (const { owner, folder } of (await hermesHomes(machine, home)).profiles) {
      for (const store of STORES) {
        const text = await machine.read(`${folder}/memories/${store.file}`);
        if (text === null) continue;
        const settings = settingsIn((await machine.read(`${folder}/config.yaml`)) ?? '');
        if (/^(?:false|no|off)$/i.test(String(settings[store.switch]))) continue;
        const limit = Number(settings[`${store.name}_char_limit`]);
        const texts = text
          .replaceAll('\r\n', '\n')
          .split(DELIMITER)
          .map((each) => each.trim())
          .filter(Boolean);
        stores.push({
          name: `${owner}:${store.name}`,
          used: [...texts.join(DELIMITER)].length,
          limit: limit > 0 ? limit : store.limit,
          entries: texts.map(entryOf),
        });
      }
    }
    return stores;
  };
}

/**
 * Reads the `memory` block of Hermes's config. The rest is not parsed, since Python's YAML accepts things that ours
 * does not, such as a key given twice.
 */
function settingsIn(config: string): Record<string, unknown> {
  const block = config
    .replaceAll('\r\n', '\n')
    .match(/^memory:.*(?:\n(?:[ \t#].*|$))*/gm)
    ?.pop();
  const { memory } = readYaml(`${block ?? ''}\n`).properties;
  return isObject(memory) ? memory : {};
}

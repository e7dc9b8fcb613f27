import { isDeepStrictEqual } from 'node:util';
import { Config, type Scaffold } from './config/edit-config';
import { itemsOf, valueAt, type Key } from './config/format';
import { ourHook, ourServer, removablePartOf } from './our-entries';
import type { Addition } from './receipt';
import type { Wanted } from './wanted-entries';
import type { Outcome, Workbench } from './workbench';

type Entry = Extract<Addition, { keys: unknown }>;

/** All of them or none, in one write. One that is there already goes on the receipt too, which may have been lost. */
export async function addEntries(
  bench: Workbench,
  file: string,
  entries: readonly Wanted[],
): Promise<Outcome> {
  const before = bench.read(file);
  let config = new Config(file, before);
  const additions: Addition[] = [];
  const scaffolds: Scaffold[] = [];
  let isUpdate = false;
  for (const wanted of entries) {
    const edit = wanted.editFor(config.data);
    additions.push(edit.addition);
    if (!edit.add) continue;
    const added = (edit.remove ? config.remove(edit.remove, []) : config).add(wanted.keys, edit.add);
    config = added.config;
    if (edit.remove) isUpdate = true;
    else scaffolds.push(...added.scaffolds);
  }
  const backup = await bench.record(bench.withAdded(file, additions, scaffolds), () =>
    bench.write(file, before, config.text),
  );
  return { action: isUpdate ? 'updated' : config.text === before ? 'unchanged' : 'added', backup };
}

export function removeEntries(bench: Workbench, file: string, entries: readonly Entry[]): Outcome {
  const before = bench.read(file);
  const original = new Config(file, before);
  const scaffolds = bench.receipt.scaffolds.filter((scaffold) => scaffold.file === file);
  const config = entries.reduceRight((current, entry) => {
    const keys = locate(current, entry, bench.vault);
    return keys ? current.remove(keys, scaffolds) : current;
  }, original);
  if (config === original)
    return { action: 'kept', reason: 'What install added is gone, or has been made into something else.' };
  const isSpare = bench.receipt.made.includes(file) && config.text.trim() === '';
  return { action: 'removed', backup: bench.write(file, before, isSpare ? null : config.text) };
}

function locate({ data }: Config, entry: Entry, vault: string): readonly Key[] | undefined {
  if (entry.kind === 'server') return ourServer(data, [...entry.keys, entry.name], vault)?.keys;
  if (entry.kind === 'hook') {
    const hook = ourHook(data, entry.keys, vault);
    return hook && removablePartOf(data, hook);
  }
  const { keys, name, value } = entry;
  if (name !== undefined && isDeepStrictEqual(valueAt(data, [...keys, name]), value)) return [...keys, name];
  // Of a list that the user has changed since, only our item goes, which was its last.
  const list = name === undefined ? keys : [...keys, name];
  const at = itemsOf(valueAt(data, list)).lastIndexOf([value].flat().at(-1));
  return at < 0 ? undefined : [...list, at];
}

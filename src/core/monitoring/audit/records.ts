import type { Context } from '../../vault/context';
import { loadBaselines, type Baseline } from './baseline';
import { loadProofs, type Proofs } from './evidence';

interface Records {
  readonly since: number;
  readonly proofs: Proofs;
  readonly baselines: readonly Baseline[];
}

/** An import asks about many runs, and a context lasts for one operation. */
const loaded = new WeakMap<Context, Records>();

/** What can explain a file time, for runs that began no earlier than `since`. */
export async function recordsSince(context: Context, since: number): Promise<Records> {
  const known = loaded.get(context);
  if (known && known.since <= since) return known;
  const proofs = await loadProofs(context, since);
  const records = { since, proofs, baselines: known?.baselines ?? (await loadBaselines(context)) };
  loaded.set(context, records);
  return records;
}

/** Whether some device saw this version of the file before that time. */
export function wasSoBefore({ baselines }: Records, path: string, hash: string, time: number): boolean {
  return baselines.some(({ known }) => {
    const old = known.get(path);
    return old?.version.hash === hash && old.at < time;
  });
}

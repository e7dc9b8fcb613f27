import type { Context } from '../../vault/context';
import { loadBaselines, type Baseline } from './baseline';
import { loadEvidence, type EvidenceLookup } from './evidence';

interface Records {
  readonly since: number;
  readonly evidence: EvidenceLookup;
  readonly baselines: readonly Baseline[];
}

/** Cached by context, which lasts for one operation, since an import asks about many runs. */
const loaded = new WeakMap<Context, Records>();

/** Loads the evidence and baselines that can explain a file time, for runs that began no earlier than `since`. */
export async function recordsSince(context: Context, since: number): Promise<Records> {
  const known = loaded.get(context);
  if (known && known.since <= since) return known;
  const evidence = await loadEvidence(context, since);
  const records = { since, evidence, baselines: known?.baselines ?? (await loadBaselines(context)) };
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

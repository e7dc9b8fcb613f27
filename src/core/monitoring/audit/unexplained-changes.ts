import type { Context } from '../../vault/context';
import { listRotatedNotes, readLines, replaceLines } from '../../vault/line-store';
import type { Known } from './baseline';
import { GUARDS, type Guard } from './guard';
import { auditStore, formatVersion, lineOf, toVersion } from './lists';
import type { Version } from './version';

/** A change that nothing explained when a device saw it. Whether it is a breach is worked out anew each time. */
export interface Sighting {
  readonly path: string;
  /** When it was first seen, in epoch milliseconds. */
  readonly at: number;
  readonly guard: Guard;
  readonly base: Pick<Known, 'at' | 'version'>;
  readonly found: Version;
  /** When the device took its first baseline, if `base` is from that, and so may have been behind the sync. */
  readonly firstAt?: number;
}

export async function loadSightings(context: Context): Promise<(Sighting & { readonly device: string })[]> {
  const sightings = [];
  const store = auditStore(context, 'Seen');
  for (const note of await listRotatedNotes(context.files, store)) {
    for (const line of await readLines(context.files, store, note.path)) {
      const [path, guard] = [line.first('path'), GUARDS.find((each) => each === line.action)];
      const timeIn = (field: string) => Date.parse(line.first(field) ?? '') || undefined;
      if (!path || !guard) continue;
      sightings.push({
        path,
        guard,
        at: Date.parse(line.at),
        base: { at: timeIn('from') ?? 0, version: toVersion(line.first('was')) },
        found: toVersion(line.first('is')),
        firstAt: timeIn('first'),
        device: note.device,
      });
    }
  }
  return sightings;
}

/** Replaces this device's, unless they are the same. */
export async function saveSightings(context: Context, sightings: readonly Sighting[]): Promise<void> {
  const lines = sightings.map(formatSighting);
  const saved = (await loadSightings(context)).filter(({ device }) => device === context.ids.device());
  if (lines.join() === saved.map(formatSighting).join()) return;
  await replaceLines(context, auditStore(context, 'Seen'), lines);
}

function formatSighting({ at, guard, path, base, found, firstAt }: Sighting): string {
  const [from, first] = [base.at, firstAt].map((time) => (time ? new Date(time).toISOString() : undefined));
  return lineOf(at, guard, { path, is: formatVersion(found), was: formatVersion(base.version), from, first });
}

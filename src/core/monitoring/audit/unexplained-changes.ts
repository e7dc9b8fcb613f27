import type { Context } from '../../vault/context';
import { listRotatedNotes, readLines, replaceLines } from '../../vault/line-store';
import type { BaselineEntry } from './baseline';
import { GUARDS, type Guard } from './guard';
import { auditStore, formatVersion, lineOf, toVersion } from './lists';
import type { Version } from './version';

/** A change that nothing explained when a device saw it. Whether it is a breach is worked out anew each time. */
export interface UnexplainedChange {
  readonly path: string;
  /** When it was first seen, in epoch milliseconds. */
  readonly at: number;
  readonly guard: Guard;
  readonly base: Pick<BaselineEntry, 'at' | 'version'>;
  readonly found: Version;
  /**
   * When the device took its first baseline. It is set only if `base` comes from that baseline, which may have been
   * behind the sync.
   */
  readonly firstAt?: number;
}

export async function loadUnexplained(
  context: Context,
): Promise<(UnexplainedChange & { readonly device: string })[]> {
  const unexplained = [];
  const store = auditStore(context, 'Seen');
  for (const note of await listRotatedNotes(context.files, store)) {
    for (const line of await readLines(context.files, store, note.path)) {
      const [path, guard] = [line.first('path'), GUARDS.find((each) => each === line.action)];
      const timeIn = (field: string) => Date.parse(line.first(field) ?? '') || undefined;
      if (!path || !guard) continue;
      unexplained.push({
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
  return unexplained;
}

/** Replaces this device's unexplained changes, unless they are the same. */
export async function saveUnexplained(
  context: Context,
  unexplained: readonly UnexplainedChange[],
): Promise<void> {
  const lines = unexplained.map(formatChange);
  const saved = (await loadUnexplained(context)).filter(({ device }) => device === context.ids.device());
  if (lines.join() === saved.map(formatChange).join()) return;
  await replaceLines(context, auditStore(context, 'Seen'), lines);
}

function formatChange({ at, guard, path, base, found, firstAt }: UnexplainedChange): string {
  const [from, first] = [base.at, firstAt].map((time) => (time ? new Date(time).toISOString() : undefined));
  return lineOf(at, guard, { path, is: formatVersion(found), was: formatVersion(base.version), from, first });
}

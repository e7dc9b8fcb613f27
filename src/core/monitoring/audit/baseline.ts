import type { Context } from '../../vault/context';
import { appendLines, listOwnNotes, listRotatedNotes, readLines } from '../../vault/line-store';
import type { FileStat } from '../../vault/ports';
import { GUARDS, type Guard } from './guard';
import { auditStore, formatVersion, lineOf, toVersion } from './lists';
import { ABSENT, type Version } from './version';

/** The last version of a file that broke no rule. */
export interface BaselineEntry {
  readonly path: string;
  /** When that version was written, as far as this device can tell, in epoch milliseconds. */
  readonly at: number;
  readonly version: Version;
  /** Absent once the file is gone, or no longer protected. */
  readonly guard?: Guard;
  /**
   * The file's size and time on this device. The name is stored, in the baseline's notes and the plugin's local
   * storage.
   */
  readonly stamp?: string;
}

/** What one device knows of the protected files. */
export interface Baseline {
  readonly known: Map<string, BaselineEntry>;
  /** The paths in `known` that are not saved in the baseline's notes yet. */
  readonly unsaved: Set<string>;
  /** When the first baseline was taken. It is absent while the device has none. */
  takenAt?: number;
  /** The last time that it is known to have been compared with the disk. */
  checkedAt: number;
  /** The `rulesKey` of the last check. */
  rules?: string;
  /** How many lines the baseline's notes hold, and under which rules they were saved. */
  saved: { readonly lines: number; readonly rules?: string };
}

const SPARE_LINES = 2000;

export async function loadBaseline(context: Context, device = context.ids.device()): Promise<Baseline> {
  const baseline: Baseline = { known: new Map(), unsaved: new Set(), checkedAt: 0, saved: { lines: 0 } };
  let [lines, files] = [0, 0];
  const store = auditStore(context, 'Baseline');
  for (const note of await listRotatedNotes(context.files, store)) {
    for (const line of note.device === device ? await readLines(context.files, store, note.path) : []) {
      const [path, at] = [line.first('path'), Date.parse(line.at)];
      lines++;
      if (line.action === 'check') {
        baseline.takenAt = Date.parse(line.first('since') ?? '') || at;
        baseline.rules = line.first('rules');
        baseline.checkedAt = at;
        files = Number(line.first('files'));
      } else if (path) {
        const guard = GUARDS.find((each) => each === line.action);
        const version = toVersion(line.first('is'));
        baseline.known.set(path, { path, at, guard, version, stamp: line.first('stamp') });
      }
    }
  }
  // One of its notes is gone, and the files that it listed must not pass for new ones.
  if (countFiles(baseline) < files) baseline.rules = undefined;
  baseline.saved = { lines, rules: baseline.rules };
  return baseline;
}

export function countFiles({ known }: Baseline): number {
  return [...known.values()].filter(({ guard }) => guard).length;
}

export function setBaselineEntry(baseline: Baseline, known: BaselineEntry): void {
  baseline.known.set(known.path, known);
  baseline.unsaved.add(known.path);
}

/** Appends a line for each change. The whole baseline is written anew only when most lines have been superseded. */
export async function saveBaseline(context: Context, baseline: Baseline): Promise<void> {
  const { known, unsaved, saved, rules, takenAt, checkedAt } = baseline;
  if (takenAt === undefined || (unsaved.size === 0 && rules === saved.rules)) return;
  const isWorn = saved.lines > 2 * known.size + SPARE_LINES;
  const store = auditStore(context, 'Baseline');
  const worn = isWorn ? await listOwnNotes(context, store) : [];
  const lines = [...known.values()]
    .filter(({ path, version }) => unsaved.has(path) || (isWorn && version.hash !== ABSENT))
    .map(({ at, guard, path, version, stamp }) =>
      lineOf(at, guard ?? 'gone', { path, is: formatVersion(version), stamp }),
    );
  // This line comes last, so that a first baseline which was cut short counts as none.
  lines.push(
    lineOf(checkedAt, 'check', {
      rules,
      files: String(countFiles(baseline)),
      since: new Date(takenAt).toISOString(),
    }),
  );
  await appendLines(context, store, lines, { inNewNote: isWorn });
  for (const { path } of worn) await context.files.remove(path);
  baseline.saved = { lines: (isWorn ? 0 : saved.lines) + lines.length, rules };
  unsaved.clear();
}

export function sizeAndTimeOf(stat: FileStat | null): string {
  return stat ? `${stat.size} ${Math.round(stat.modifiedAt)}` : ABSENT;
}

/** Loads the baseline of every device. */
export async function loadBaselines(context: Context): Promise<Baseline[]> {
  const notes = await listRotatedNotes(context.files, auditStore(context, 'Baseline'));
  const devices = new Set(notes.map(({ device }) => device));
  return Promise.all([...devices].map((device) => loadBaseline(context, device)));
}

import { PERSON } from '../../base/caller';
import { shorten } from '../../base/text/inert';
import { dayIn } from '../../base/time';
import { ABSENT } from '../../history/change';
import { madeBy } from '../../history/evidence/read-evidence';
import { REMINDER_MS } from '../../records/load-records';
import type { Context } from '../../vault/context';
import { RECEIPT } from '../../writes/log/hidden-actions';
import type { LogEntry } from '../../writes/log/log-entry';
import { readLog } from '../../writes/log/read-log';
import type { Versions } from '../../writes/log/receipts';
import { WHOLE_SET } from '../../writes/log/undo-state';
import type { ContextSection } from './budget';

const PATHS_NAMED = 8;
const REASON_LENGTH = 120;

/** The caller's changes that the person took back. They are read from the log, which also has a phone's undos. */
export async function undoneSection(context: Context): Promise<ContextSection> {
  const { caller, clock, control } = context;
  const since = dayIn(new Date(clock.now().getTime() - REMINDER_MS), control.policy.timezone);
  const filter = { since, holding: ' · undoes ', withHidden: true, limit: Infinity } as const;
  const { entries } = await readLog(context, filter).catch(() => ({ entries: [] }));

  // The writes of one job or run are undone by an entry each.
  const undos = new Map<string, { entry: LogEntry; files: Map<string, Versions> }>();
  for (const [entry, standing] of standingUndos(entries)) {
    if (entry.whose !== caller || entry.agent !== PERSON) continue;
    for (const file of standing.filter(({ path }) => !control.isExcluded(path))) {
      const key = entry.session ?? entry.id;
      const undo = undos.get(key) ?? { entry, files: new Map<string, Versions>() };
      if (!undo.files.has(file.path)) undo.files.set(file.path, file);
      undos.set(key, undo);
    }
  }
  const lines = [...undos.values()].map(({ entry, files }) => undoLine(entry, [...files.values()]));
  return {
    title: 'Your changes that the person undid. Do not make them again unless asked',
    lines,
    weight: 3,
    rest: (given) => `Read the log for ${lines.length - given} more.`,
  };
}

/** Each undo with its files, less those where it was itself undone. `entries` are newest first, and so is the result. */
function standingUndos(entries: readonly LogEntry[]): [LogEntry, Versions[]][] {
  const redone = new Set<string>();
  const receipts = entries.filter(({ action }) => action === RECEIPT);
  return entries
    .filter(({ action }) => action === 'undo')
    .map((entry) => {
      const { id, mode, undoes, reverts = [] } = entry;
      const told = mode === WHOLE_SET ? receipts.find(({ group }) => group === id) : entry;
      const files = (told ? madeBy(told) : []).filter(({ path }) => !redone.has(`${id} ${path}`));
      for (const other of [undoes, ...reverts]) for (const { path } of files) redone.add(`${other} ${path}`);
      return [entry, files];
    });
}

function undoLine({ at, mode, summary }: LogEntry, files: readonly Versions[]): string {
  const effectOn = ({ hashes }: Versions) =>
    hashes.at(-1) === ABSENT ? 'removed' : hashes[0] === ABSENT ? 'brought back' : 'took back your edit to';
  const effects = ['brought back', 'removed', 'took back your edit to'].flatMap((effect) => {
    const paths = files.filter((file) => effectOn(file) === effect).map(({ path }) => `\`${path}\``);
    const more = paths.length > PATHS_NAMED ? ` and ${paths.length - PATHS_NAMED} more` : '';
    return paths.length > 0 ? `${effect} ${paths.slice(0, PATHS_NAMED).join(', ')}${more}` : [];
  });
  // The undo of one write repeats that write's reason. That of a set only counts its files.
  const reason =
    mode !== WHOLE_SET && files.length === 1 && summary ? ` (${shorten(summary, REASON_LENGTH)})` : '';
  return `- ${at.slice(0, 10)}: ${effects.join('; ')}${reason}`;
}

import { jsonHash } from '../../base/hash';
import { pathAfter } from '../../base/move';
import { encodeText } from '../../base/text/decode';
import type { Ports } from '../../vault/ports';
import type { Journal } from '../../writes/journal/journal';
import type { JournaledMove } from '../../writes/journal/journaled-move';
import { actorOf } from '../actor-of';
import { ABSENT, FOLDER, unreadHash, type Change } from '../change';
import type { FileRow } from './format';
import type { History } from './history';

type Step = Pick<Change, 'path' | 'before' | 'after' | 'from'>;

/** Records what a journal says was written or moved, and keeps its texts. */
export async function recordJournal(
  { codec }: Ports,
  history: History,
  { entry, texts, move }: Journal,
): Promise<void> {
  // A change set takes the id of its first change, and `undo` must be able to tell that from the entry's.
  const id = [...entry.id].reverse().join('');
  // Set-up comes before the first snapshot, and is simply where the history starts.
  const isStart = entry.action === 'setup' && !history.settings.isComplete;
  if (isStart || history.change(id)) return;
  const at = Date.parse(entry.at);
  const keep = async (path: string, text: string | null, time: number) => {
    if (text === null) return ABSENT;
    const bytes = encodeText(text);
    const hash = await codec.hash(bytes);
    history.keep(hash, { path, at: time, bytes });
    return hash;
  };

  const { steps, stamps } = move ? stepsOfMove(history, move) : { steps: [], stamps: [] };
  for (const { path, before, after } of texts ? [texts] : (move?.edits ?? []))
    steps.push({ path, before: await keep(path, before, at - 1000), after: await keep(path, after, at) });
  const actor = actorOf(entry);
  const changes = steps.map((step, index) => ({
    // Both programs may take one journal in, and must come to the same ids.
    id: index === 0 ? id : jsonHash([id, index]).slice(0, id.length),
    ...step,
    at,
    seenAt: at,
    actor,
  }));
  // A hook's earlier text is out of date if the person's typing during the call has been recorded since.
  const isOvertaken =
    entry.mixed &&
    steps.some(({ path, before }) => history.changesTo(path).some((change) => change.before === before));
  history.record(isOvertaken ? { changes } : { writes: changes, ...(move && { stamps }) });
}

function stepsOfMove(history: History, move: JournaledMove): { steps: Step[]; stamps: FileRow[] } {
  const steps: Step[] = [];
  const stamps: FileRow[] = [];
  for (const file of move.files) {
    const [from, path] = [file.path, pathAfter(move, file.path)];
    // An attachment is not read for a move. The other program may have seen it at its new place already.
    const known = file.hash === undefined ? (history.files.get(from) ?? history.files.get(path)) : undefined;
    const [, hash = file.hash ?? unreadHash(file.size), size = file.size] = known ?? [];
    steps.push({ path: from, before: hash, after: ABSENT }, { path, before: ABSENT, after: hash, from });
    stamps.push([path, hash, size]);
  }
  for (const folder of move.folders.gone) steps.push({ path: `${folder}/`, before: FOLDER, after: ABSENT });
  for (const folder of move.folders.made) steps.push({ path: `${folder}/`, before: ABSENT, after: FOLDER });
  return { steps, stamps };
}

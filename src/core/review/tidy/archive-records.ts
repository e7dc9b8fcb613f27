import { joinPath } from '../../base/paths';
import { fingerprintOf } from '../../records/drops/drop-list';
import { ofKind, submittableTypes, type SignoffRecord } from '../../records/record';
import { typesAt } from '../../records/record-files';
import { finishedFolder } from '../../vault/config/system-folders';
import type { Context } from '../../vault/context';
import { domainsOf, wasAccepted, wasFolded } from '../handoffs/waiting';

/**
 * The handoffs that must not be archived, since they tell the gate which domains are known and that a canonical note
 * should exist. `records` are oldest first.
 */
export function neededByGate(records: readonly SignoffRecord[]): Set<SignoffRecord> {
  const handoffs = ofKind(records, 'handoff');
  const newest = new Map(
    handoffs.filter(wasAccepted).flatMap((each) => domainsOf(each).map((name) => [name, each] as const)),
  );
  return new Set([...newest.values(), ...handoffs.filter(wasFolded).slice(-1)]);
}

/** Moves records to the finished folder. Each keeps its whole path below it, so links still resolve by their ending. */
export async function archiveRecords(context: Context, records: readonly SignoffRecord[]): Promise<void> {
  const { files, control, progress } = context;
  const move = async (path: string) => {
    let to = joinPath(finishedFolder(control.folders), path);
    for (let count = 2; await files.stat(to); count++)
      to = joinPath(finishedFolder(control.folders), `${count}/${path}`);
    await files.move(path, to);
  };
  for (const [at, record] of records.entries()) {
    const dropped = await droppedFileOf(context, record);
    if (dropped) await move(dropped);
    await move(record.path);
    await progress?.('archiving', at + 1, records.length);
  }
}

async function droppedFileOf(context: Context, { trail: [first] }: SignoffRecord) {
  const { files, control } = context;
  const { source, digest } = first ?? {};
  if (!source || typesAt(control, source, submittableTypes(context)).length === 0) return undefined;
  const text = await files.read(source).catch(() => null);
  return text !== null && fingerprintOf(source, text).digest === digest ? source : undefined;
}

import { textHash } from '../../base/hash';
import { MAX_READ_BYTES } from '../../base/limits';
import { pathAfter } from '../../base/move';
import { comparablePath, isTextFile, parentOf } from '../../base/paths';
import { isPrivate } from '../../vault/config/withhold';
import type { Context } from '../../vault/context';
import type { WriteDetails } from '../commit';
import { journaled } from '../journal/journaled';
import { carryOutMove, viaPath, type JournaledMove } from '../journal/journaled-move';
import type { LogEntry } from '../log/log-entry';
import { formatVersions, type Versions } from '../log/receipts';
import type { MovePlan } from './plan-move';

/** Makes a planned move under one journal, with one log entry. The caller has made all checks. */
export async function commitMove(context: Context, plan: MovePlan, details: WriteDetails): Promise<LogEntry> {
  const { from, to } = plan;
  for (const folder of plan.clears ?? []) await context.files.removeIfEmpty(folder);
  const move: JournaledMove = {
    from,
    to,
    via: comparablePath(from) === comparablePath(to) ? viaPath(context.ids.next(), to) : undefined,
    files: await describeFiles(context, plan.files),
    folders: await foldersChanged(context, plan),
    edits: [...plan.edits],
  };
  const versions = formatVersions(versionsOf(move).filter(({ path }) => !isPrivate(context.control, path)));
  const entry = await journaled(context, { ...details, paths: [from, to], versions, move }, () =>
    carryOutMove(context, move, false),
  );
  for (const folder of plan.vacates ?? []) await context.files.removeIfEmpty(folder);
  return entry;
}

async function describeFiles(context: Context, paths: readonly string[]): Promise<JournaledMove['files']> {
  const { files, codec } = context;
  const described = [];
  for (const [at, path] of paths.entries()) {
    await context.progress?.('reading', at + 1, paths.length);
    const stat = await files.stat(path);
    if (!stat) continue;
    const bytes = isTextFile(path) && stat.size <= MAX_READ_BYTES ? await files.readBytes(path) : null;
    described.push({ path, ...stat, hash: bytes ? await codec.hash(bytes) : undefined });
  }
  return described;
}

async function foldersChanged({ files }: Context, move: MovePlan): Promise<JournaledMove['folders']> {
  const isFolder = (await files.locate(move.from)).kind === 'folder';
  const gone = isFolder ? [move.from, ...(await files.list(move.from)).folders] : [];
  const made = gone.map((path) => pathAfter(move, path));
  const { existing } = await files.locate(parentOf(move.to));
  for (let up = parentOf(move.to); up.length > existing.length; up = parentOf(up)) made.push(up);
  return { gone, made };
}

/** Tells other devices which changes are this move's. */
function versionsOf(move: JournaledMove): Versions[] {
  const edited = new Map(move.edits.map(({ path, before, after }) => [path, [before, after].map(textHash)]));
  const moved = move.files.flatMap(({ path, hash = '*' }) => {
    const to = pathAfter(move, path);
    const hashes = edited.get(to) ?? [hash];
    edited.delete(to);
    return [
      { path, hashes: [hash, '-'] },
      { path: to, hashes: ['-', ...hashes] },
    ];
  });
  return [
    ...[...edited].map(([path, hashes]) => ({ path, hashes })),
    ...moved,
    ...move.folders.gone.map((path) => ({ path: `${path}/`, hashes: ['folder', '-'] })),
    ...move.folders.made.map((path) => ({ path: `${path}/`, hashes: ['-', 'folder'] })),
  ];
}

import type { listChanges } from '../../../src/core/app/changes/operations';
import { shortTime, table } from '../program/output';

const FILES_SHOWN = 5;
export const OUTSIDE = 'outside Obsidian';

export type ListedSet = Awaited<ReturnType<typeof listChanges.run>>['sets'][number];

export function setLines(set: ListedSet): string[] {
  const { id, at, by, guessed, summary, files, warnings, needsPerson } = set;
  const total = (side: 'added' | 'removed') => files.reduce((sum, file) => sum + file[side], 0);
  const worrying = new Set(set.concerns.map(({ path }) => path));
  const shown = [...files]
    .sort((a, b) => Number(worrying.has(b.path)) - Number(worrying.has(a.path)))
    .slice(0, FILES_SHOWN);
  const who = by === null ? OUTSIDE : guessed ? `while ${by} was at work` : by;
  return [
    `${needsPerson ? '! ' : ''}${id}  ${shortTime(at)}  ${who}  +${total('added')} -${total('removed')}  ${summary}`,
    ...warnings.map((warning) => `  ${warning}`),
    ...table(
      shown.map(({ kind, path, from, added, removed, kept }) => [
        kind,
        from ? `${from} -> ${path}` : path,
        kept ? `+${added} -${removed}` : 'not kept',
      ]),
      '    ',
    ),
    ...(files.length > shown.length ? [`    and ${files.length - shown.length} more`] : []),
  ];
}

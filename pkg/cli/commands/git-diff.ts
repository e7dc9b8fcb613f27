import { formatPatch } from 'diff';
import type { showDiff } from '../../../src/core/app/changes/operations';
import { hunksOf, type Run } from './diff-hunks';

export type DiffedFile = Awaited<ReturnType<typeof showDiff.run>>['files'][number];

/** Git skips a line that belongs to no file's patch, which is how a file without one is named. */
export function gitDiff(files: readonly DiffedFile[]): string {
  return files.map((file) => (file.texts ? patchOf(file) : `${remarkOn(file)}\n`)).join('');
}

export function remarkOn({ kind, path }: DiffedFile): string {
  return `# ${JSON.stringify(path)} was ${kind}. It is no text, or no copy of it is kept.`;
}

function patchOf({ path, from = path, kind, texts }: DiffedFile): string {
  const [isCreate, isDelete] = [kind === 'created', kind === 'deleted'];
  const hunks = hunksOf(texts?.before ?? '', texts?.after ?? '');
  // Git refuses a patch that does nothing to a file, as when a set edits it and later takes that back.
  if (kind === 'edited' && hunks.length === 0) return '';
  return formatPatch({
    isGit: true,
    isCreate,
    isDelete,
    isRename: kind === 'moved',
    oldFileName: isCreate ? '/dev/null' : `a/${from}`,
    newFileName: isDelete ? '/dev/null' : `b/${path}`,
    oldHeader: undefined,
    newHeader: undefined,
    hunks: hunks.map(({ runs, ...position }) => ({ ...position, lines: runs.flatMap(patchLines) })),
  });
}

function patchLines({ same, removed, added }: Run): string[] {
  const signed = (sign: string, lines: readonly string[]) =>
    lines.flatMap((line) =>
      line.endsWith('\n') ? sign + line.slice(0, -1) : [sign + line, '\\ No newline at end of file'],
    );
  return [...signed(' ', same), ...signed('-', removed), ...signed('+', added)];
}

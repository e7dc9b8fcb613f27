import { formatPatch, type StructuredPatchHunk } from 'diff';
import type { showDiff } from '../../../src/core/app/changes/operations';
import { changedRanges } from '../../../src/core/base/patch/make-patch';
import { hunkWords } from '../../../src/core/markdown/diff/hunk-words';
import { printable } from '../program/output';

type DiffedFile = Awaited<ReturnType<typeof showDiff.run>>['files'][number];

const CONTEXT_LINES = 3;
const COLOURS = { removed: '31', added: '32', head: '1', position: '36' };

/** Git skips a line that belongs to no file's patch, which is how a file without one is named. */
export function gitDiff(files: readonly DiffedFile[]): string {
  return files.map((file) => (file.texts ? formatPatch(patchOf(file)) : `${remarkOn(file)}\n`)).join('');
}

function remarkOn({ kind, path }: DiffedFile): string {
  return `# ${JSON.stringify(path)} was ${kind}. It is no text, or no copy of it is kept.`;
}

function patchOf({ path, from = path, kind, texts }: DiffedFile) {
  const [isCreate, isDelete] = [kind === 'created', kind === 'deleted'];
  return {
    isGit: true,
    isCreate,
    isDelete,
    isRename: kind === 'moved',
    oldFileName: isCreate ? '/dev/null' : `a/${from}`,
    newFileName: isDelete ? '/dev/null' : `b/${path}`,
    oldHeader: undefined,
    newHeader: undefined,
    hunks: hunksOf(texts?.before ?? '', texts?.after ?? ''),
  };
}

/** The library's own comparison has no bound on its time, and this one agrees with the lines that `changes` counts. */
function hunksOf(before: string, after: string): StructuredPatchHunk[] {
  const split = (text: string) => text.match(/[^\n]*\n|[^\n]+/g) ?? [];
  const old = split(before);
  const ranges = changedRanges(old, split(after));
  const hunks: StructuredPatchHunk[] = [];
  let [shown, shift] = [0, 0];
  for (const [at, { start, end, after: added }] of ranges.entries()) {
    const from = Math.max(shown, start - CONTEXT_LINES);
    let hunk = hunks.at(-1);
    if (!hunk || from > shown)
      hunks.push(
        (hunk = { oldStart: from + 1, oldLines: 0, newStart: from + 1 + shift, newLines: 0, lines: [] }),
      );
    const to = Math.min(end + CONTEXT_LINES, ranges[at + 1]?.start ?? old.length);
    const parts = [
      [' ', old.slice(from, start)],
      ['-', old.slice(start, end)],
      ['+', split(added)],
      [' ', old.slice(end, to)],
    ] as const;
    for (const [sign, lines] of parts) {
      for (const line of lines)
        hunk.lines.push(
          ...(line.endsWith('\n')
            ? [sign + line.slice(0, -1)]
            : [sign + line, '\\ No newline at end of file']),
        );
      if (sign !== '+') hunk.oldLines += lines.length;
      if (sign !== '-') hunk.newLines += lines.length;
    }
    [shown, shift] = [to, shift + split(added).length - (end - start)];
  }
  return hunks;
}

/** The same diff for a terminal, with the words that changed marked. */
export function colouredDiff(files: readonly DiffedFile[], hasColour: boolean): string {
  const paint = (text: string, code: string) => (hasColour && text ? `\x1b[${code}m${text}\x1b[0m` : text);
  const safe = (text: string) => printable([`${text}.`]).slice(0, -2);
  const marked = (run: readonly string[]) => {
    const side = (sign: string) =>
      run.flatMap((line) => (line.startsWith(sign) ? `${line.slice(1)}\n` : [])).join('');
    const words = hunkWords({ before: side('-'), after: side('+') });
    return (['removed', 'added'] as const).flatMap((kind) =>
      words[kind].map((spans) => {
        const isMarked = (span: (typeof spans)[number]) => spans.length > 1 && span.kind === kind;
        const text = spans
          .map((span) => paint(safe(span.text), COLOURS[kind] + (isMarked(span) ? ';7' : '')))
          .join('');
        return paint(kind === 'added' ? '+' : '-', COLOURS[kind]) + text;
      }),
    );
  };
  const lines = files.flatMap((file) => {
    if (!file.texts) return safe(remarkOn(file));
    const head = paint(safe(`${file.kind} ${file.from ? `${file.from} -> ` : ''}${file.path}`), COLOURS.head);
    return [head].concat(
      ...patchOf(file).hunks.map(({ oldStart, oldLines, newStart, newLines, lines }) => {
        const runs = lines
          .filter((line) => !line.startsWith('\\'))
          .join('\n')
          .split(/(^ .*(?:\r)?$)/m);
        const body = runs.map((run) => run.replace(/^\n|\n$/g, '')).filter(Boolean);
        return [
          paint(`@@ -${oldStart},${oldLines} +${newStart},${newLines} @@`, COLOURS.position),
          ...body.flatMap((run) => (run.startsWith(' ') ? safe(run) : marked(run.split('\n')))),
        ];
      }),
    );
  });
  return lines.map((line) => `${line}\n`).join('');
}

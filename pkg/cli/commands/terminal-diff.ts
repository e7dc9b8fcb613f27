import { hunkWords } from '../../../src/core/markdown/diff/hunk-words';
import { printable } from '../program/output';
import { hunksOf, type Run } from './diff-hunks';
import { remarkOn, type DiffedFile } from './git-diff';

const COLOURS = { removed: '31', added: '32', head: '1', position: '36' };
const SIGNS = { removed: '-', added: '+' };
const INVERSE = ';7';

type Paint = (text: string, code: string) => string;

/** A set's diff with the words that changed marked, and without the control characters that a terminal would obey. */
export function terminalDiff(files: readonly DiffedFile[], hasColour: boolean): string {
  const paint: Paint = (text, code) => (hasColour && text ? `\x1b[${code}m${safe(text)}\x1b[0m` : safe(text));
  return files.flatMap((file) => fileLines(file, paint).map((line) => `${line}\n`)).join('');
}

function fileLines(file: DiffedFile, paint: Paint): string[] {
  const { kind, from, path, texts } = file;
  if (!texts) return [safe(remarkOn(file))];
  return [
    paint(`${kind} ${from ? `${from} -> ` : ''}${path}`, COLOURS.head),
    ...hunksOf(texts.before ?? '', texts.after ?? '').flatMap(
      ({ oldStart, oldLines, newStart, newLines, runs }) => [
        paint(`@@ -${oldStart},${oldLines} +${newStart},${newLines} @@`, COLOURS.position),
        ...runs.flatMap((run) => runLines(run, paint)),
      ],
    ),
  ];
}

function runLines({ same, removed, added }: Run, paint: Paint): string[] {
  const words = hunkWords({ before: removed.join(''), after: added.join('') });
  const changed = (['removed', 'added'] as const).flatMap((side) =>
    words[side].map((spans) => {
      const painted = spans.map(({ kind, text }) =>
        paint(text, COLOURS[side] + (spans.length > 1 && kind === side ? INVERSE : '')),
      );
      return paint(SIGNS[side], COLOURS[side]) + painted.join('');
    }),
  );
  return [...same.map((line) => ` ${safe(line.replace(/\r?\n$/, ''))}`), ...changed];
}

/** The full stop keeps `printable` from trimming spaces, which may be what changed. */
function safe(text: string): string {
  return printable([`${text}.`]).slice(0, -'.\n'.length);
}

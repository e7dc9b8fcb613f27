import assert from 'node:assert/strict';
import { applyHunks } from '../../../src/core/app/hooks/apply-hunks';
import { onlyAdds } from '../../../src/core/markdown/edits/only-adds';
import { readToolPatch } from '../../../src/core/app/hooks/read-tool-patch';
import { applyPatch, mergePatch } from '../../../src/core/base/patch/apply-patch';
import { diffLines } from '../../../src/core/base/patch/diff-lines';
import { makePatch } from '../../../src/core/base/patch/make-patch';
import { appendText } from '../../../src/core/markdown/edits/append-text';
import { findOccurrences, replaceOccurrences } from '../../../src/core/markdown/edits/find-text';
import { addsRunnableCode } from '../../../src/core/markdown/runnable-code';
import { list, unlessRefused, type Target } from '../target';
import { MARKDOWN } from './notes';

const LINES = list('a\n¦b\n¦\n¦a\r\n¦line №\n¦line №\nb\n¦a\na\na\nb\n¦a b ¦b');
const changed = (text: string) => text.replaceAll('b', 'c');

/** In the patch, each line of the note is a hunk of its own. */
function applyLineByLine(note: string): string {
  const hunks = note
    .split('\n')
    .flatMap((line) => (line ? { lines: [`-${line}`, `+${changed(line)}`] } : []));
  return applyHunks(note, hunks, 'Note.md');
}

export const CHANGE_TARGETS: Target[] = [
  {
    name: 'patch',
    pieces: LINES,
    frames: list('…¦b\n…b\n'),
    read(text) {
      const patch = makePatch(text, changed(text));
      return [applyPatch(text, patch), mergePatch(`top\n${text}`, patch), diffLines(patch)];
    },
    check(before, after) {
      assert.equal(applyPatch(before, makePatch(before, after)), after);
      assert.deepEqual(makePatch(before, before).hunks, []);
    },
  },
  {
    name: 'stored-patch',
    pieces: list('1¦/¦0/0 ¦1/1 ¦9999999999¦a\n'),
    frames: ['…'],
    read: (text) =>
      mergePatch('a\nb\n', {
        hunks: [{ line: 1, above: text, before: 'b\n', after: 'c\n', below: '', anchors: text }],
      }),
  },
  {
    name: 'tool-patch',
    pieces: list(
      '*** Update File: a№\n¦*** Add File: a\n¦*** Move File: ¦*** Move to:¦->¦*** End of File\n¦***¦\r',
      '@@\n¦@@ a\n¦+a\n¦-a\n¦ a\n¦@@\n+a\n¦@@ a @@\n+a\n¦@@\n a\n+a\n¦\\',
    ),
    frames: list('…¦*** Begin Patch\n*** Update File: Note.md\n…\n*** End Patch¦*** Move File: …'),
    read: (patch) =>
      readToolPatch(patch).map(({ edit }) => edit.kind === 'hunks' && applyHunks('a\nb\n', edit.hunks, '')),
  },
  {
    name: 'tool-hunks',
    pieces: LINES,
    frames: list('…¦…b\n'),
    read: (note) => [
      applyLineByLine(note),
      applyHunks(
        note,
        [
          {
            lines: note
              .slice(note.length / 2)
              .split('\n')
              .map((line) => ` ${line}`),
          },
        ],
        '',
      ),
    ],
    check(text) {
      const note = `${text.replace(/[\r\ufeff]/g, '')}\n`;
      assert.equal(applyLineByLine(note), changed(note));
    },
  },
  {
    name: 'append',
    pieces: [...MARKDOWN, ...list('## Log\n¦### h№\n¦a\n===\n¦\r¦\n%% kanban:settings\n%%')],
    frames: list('…¦## Log\n…\n## Next\n¦# …\n## Log\n'),
    read: (note) => [onlyAdds(note, `${note}\nnew\n`), appendText(note, 'new', 'Log', 'Note.md')],
    check(note) {
      for (const heading of [undefined, 'Log']) {
        const after = unlessRefused(() => appendText(note, '⁂', heading, 'Note.md'));
        const bare = (text: string) => text.replace(/[\r\n⁂]/g, '');
        if (after !== undefined) assert.deepEqual([bare(after), after.split('⁂').length], [bare(note), 2]);
      }
    },
  },
  {
    name: 'find-text',
    pieces: list('a¦ab¦\r\n¦a\r\n¦é¦e\u0301'),
    frames: ['…'],
    read: (note) => replaceOccurrences(note, findOccurrences(note, 'a', Infinity), 'x\ny'),
    check(note, other) {
      const find = other.slice(0, 2) || 'a';
      const plain = (text: string) => text.replaceAll('\r\n', '\n').normalize();
      for (const span of findOccurrences(note, find, 9))
        assert.equal(plain(note.slice(...span)), plain(find));
    },
  },
  {
    name: 'runnable-code',
    pieces: list('<%¦%>¦`¦`$=¦```¦~~~¦dataviewjs¦> ¦\n¦a\n¦filter by function¦\\u0060'),
    frames: list('…¦```dataviewjs\n…'),
    read: (text) => [addsRunnableCode('a.md', null, text), addsRunnableCode('a.canvas', null, text)],
    check: (text) => assert.equal(addsRunnableCode('a.md', text, text), false),
  },
];

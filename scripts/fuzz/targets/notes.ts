import assert from 'node:assert/strict';
import { createLinkResolver } from '../../../src/core/markdown/links/link-resolver';
import { relink } from '../../../src/core/markdown/links/relink';
import { relinkingFor } from '../../../src/core/markdown/links/retarget';
import { outlineOf } from '../../../src/core/markdown/outline';
import { readFullYaml } from '../../../src/core/markdown/properties/full-yaml';
import { readProperties } from '../../../src/core/markdown/properties/read-properties';
import { setProperty } from '../../../src/core/markdown/properties/set-property';
import { readSimpleYaml } from '../../../src/core/markdown/properties/simple-yaml';
import { contentsOfOutline, noteOf, readNote } from '../../../src/core/markdown/read-note';
import { scanLinks } from '../scan-links';
import { list, unlessRefused, type Target } from '../target';

export const MARKDOWN = list(
  '[[¦]]¦[¦]¦(¦)¦](¦!¦|¦#¦<¦>¦"¦\\¦`¦``¦$¦$$¦%%¦<!--¦-->¦[^¦[[Old]]¦[[Old#h|x]]¦[a](Old.md)¦[[n№]]¦%20',
  '\n¦\n\n¦```\n¦~~~\n¦> ¦- ¦1. ¦# ¦    ¦---\n¦| a |\n|---|\n',
);
const YAML = list(
  'k№: ¦k№: v\n¦: ¦:¦\n¦  ¦- ¦\n  - a¦\n  k№: 1¦[¦]¦{¦}¦, ¦"¦\'¦#¦ #¦? ¦|-¦>-¦&a ¦*a¦*a,¦!¦~¦.¦1¦e¦0x¦true¦null',
  '"[[Old]]"¦{{date}}¦k№: "[[Old]]"\n¦k№: &a№ [*a№-, *a№-]\n¦k№: *a\n',
);

const resolve = createLinkResolver(['Note.md', 'Old.md']);
const resolveAfter = createLinkResolver(['Note.md', 'A (1)/New é.md']);
const MOVE = { from: 'Old.md', to: 'A (1)/New é.md' };
const RELINKING = relinkingFor(['Note.md', 'Old.md'], MOVE);

function readAsBytes(text: string) {
  const file = Buffer.from(text);
  const decode = (start: number, end: number) => file.toString('utf8', start, end);
  return noteOf('Note.md', contentsOfOutline(outlineOf({ bytes: file.toString('latin1'), decode })), resolve);
}

function relinking(path: string): Pick<Target, 'read' | 'check'> {
  const read = (text: string) => relink(text, path, RELINKING);
  const check = (text: string) => {
    const moved = unlessRefused(() => read(text));
    if (moved === undefined) return;
    const [before, after] = [readNote(path, text, resolve), readNote(path, moved, resolveAfter)];
    assert.equal(after.resolved[MOVE.to], before.resolved[MOVE.from]);
    assert.deepEqual(after.unresolved, before.unresolved);
    if (!before.resolved[MOVE.from]) assert.equal(moved, text);
  };
  return { read, check };
}

export const NOTE_TARGETS: Target[] = [
  {
    name: 'links',
    pieces: MARKDOWN,
    frames: list('…¦[[Old]] … [[Old]]¦[a](…'),
    read: (text) => [scanLinks(text), readAsBytes(text)],
    check(text) {
      for (const { start, targetStart, targetEnd, end } of scanLinks(text))
        assert.ok(start <= targetStart && targetStart <= targetEnd && targetEnd <= end && end <= text.length);
      const stored = Buffer.from(text.replace(/^\ufeff+/, '')).toString();
      assert.deepEqual(readAsBytes(stored), readNote('Note.md', stored, resolve));
    },
  },
  {
    name: 'relink',
    pieces: [...MARKDOWN, '| [[Old]] |\n|---|\n\n'],
    frames: list('…¦[[Old]] … [[Old]]¦---\nup: "[[Old]]…"\n---\n'),
    ...relinking('Note.md'),
  },
  {
    name: 'canvas',
    pieces: list('[[Old]]¦[a](Old.md)¦\\n¦\\u005b¦\\"¦`¦[¦{"a":¦"},{"type":"file","file":"Old.md","id":"№'),
    frames: list(
      '…¦{"nodes":[{"type":"text","text":"…"}]}¦{"nodes":[{"type":"file","file":"Old.md"}],"a":…}',
    ),
    ...relinking('Board.canvas'),
  },
  {
    name: 'properties',
    pieces: YAML,
    frames: list('…\n¦a: …\n¦a: &a x\nb: […]\n¦a:\n  - …\n'),
    read: (yaml) => readNote('Note.md', `---\n${yaml}---\n`, resolve),
    check(yaml) {
      const simple = readSimpleYaml(yaml);
      if (simple) assert.deepEqual({ properties: simple }, readFullYaml(yaml));
    },
  },
  {
    name: 'set-property',
    pieces: YAML,
    frames: list('…¦---\na: …\n---\nBody¦---\nb: 1\n…\n---\n'),
    read: (text) => setProperty(text, 'a', 'new', 'Note.md'),
    check(text, value) {
      const after = unlessRefused(() => setProperty(text, 'a', value, 'Note.md'));
      if (after !== undefined)
        assert.deepEqual(readProperties(after).properties, { ...readProperties(text).properties, a: value });
    },
  },
];

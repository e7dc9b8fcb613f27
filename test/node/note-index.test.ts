import { openSync, readdirSync, readFileSync, rmSync, statSync, truncateSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it, vi } from 'vitest';
import { readNoteIndex } from '../../pkg/node/note-index';
import { MAX_READ_BYTES } from '../../src/core/base/limits';
import { spyOnFs } from '../support/spy-on-fs';
import { folderWith } from './folder-with';

spyOnFs('openSync');

function failNextOpen(code) {
  vi.mocked(openSync).mockImplementationOnce(() => {
    throw Object.assign(new Error(code), { code });
  });
}

describe('readNoteIndex', () => {
  it('reads notes and canvases, and lists every file', () => {
    const index = readNoteIndex(
      folderWith({
        ['Việt/Hà Nội.md'.normalize('NFD')]: '\ufeff---\r\n标题: 河内\r\n---\r\n[[b.canvas]]',
        'b.canvas': '{"nodes":[{"type":"file","file":"a.png"},{"type":"text","text":"[[hà nội]]"}]}',
        'a.png': '[[not read]]',
      }),
    );
    expect([...index.files].sort()).toEqual(['Việt/Hà Nội.md', 'a.png', 'b.canvas']);
    expect(index).toMatchObject({ folders: ['Việt'], complete: true, notes: { size: 2 } });
    expect(index.notes.get('b.canvas').resolved).toEqual({ 'a.png': 1, 'Việt/Hà Nội.md': 1 });
    expect(index.notes.get('Việt/Hà Nội.md').properties).toEqual({ 标题: '河内' });
  });

  it('changes no note and no modification time', () => {
    const text = '---\na: b: c\n---\n';
    const root = folderWith({ 'a.md': text });
    const file = join(root, 'a.md');
    utimesSync(file, 1_000, 1_000);
    expect(readNoteIndex(root).modifiedAt('a.md')).toBe(1_000_000);
    expect(readdirSync(root)).toEqual(['a.md']);
    expect([readFileSync(file, 'utf8'), statSync(file).mtimeMs]).toEqual([text, 1_000_000]);
  });

  it('knows no modification time for a file that is gone or never was', () => {
    const root = folderWith({ 'a.md': '' });
    const index = readNoteIndex(root);
    rmSync(join(root, 'a.md'));
    expect([index.modifiedAt('a.md'), index.modifiedAt('b.md')]).toEqual([undefined, undefined]);
  });

  it('reads a very large drawing to its end', () => {
    const root = folderWith({ 'a.excalidraw.md': `${'[[1,2],[3,4]\n'.repeat(200_000)}[[末尾]]` });
    expect(readNoteIndex(root).notes.get('a.excalidraw.md').unresolved).toEqual({ 末尾: 1 });
  });

  it('reports a note above the size cap, which can still be linked to', () => {
    const root = folderWith({ 'huge.md': '', 'a.md': '[[huge]]' });
    truncateSync(join(root, 'huge.md'), MAX_READ_BYTES + 1);
    const { notes } = readNoteIndex(root);
    expect(notes.get('huge.md').damage).toEqual({ part: 'file', cause: 'Larger than 16 MB' });
    expect(notes.get('a.md').resolved).toEqual({ 'huge.md': 1 });
  });

  it('reports a note that it cannot read, and reads the rest', () => {
    const root = folderWith({ 'a.md': '', 'b.md': '' });
    failNextOpen('EACCES');
    const damages = [...readNoteIndex(root).notes.values()].map((note) => note.damage);
    expect(damages).toEqual([{ part: 'file', cause: 'EACCES' }, undefined]);
  });

  it('skips a note that vanishes after the walk', () => {
    const root = folderWith({ 'a.md': '' });
    failNextOpen('ENOENT');
    expect(readNoteIndex(root)).toMatchObject({ files: [], notes: { size: 0 } });
  });
});

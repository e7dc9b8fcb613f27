import { describe, expect, it } from 'vitest';
import { createLinkResolver } from '../../../src/core/markdown/links/link-resolver';

const twins = ['zzzz/Note.md', 'a/b/Note.md'];

describe('createLinkResolver', () => {
  it.each([
    ['the root wins over a sibling', ['Note.md', ...twins], 'Note', 'a/b/s.md', 'Note.md'],
    ["the source's folder comes next", twins, 'Note', 'zzzz/s.md', 'zzzz/Note.md'],
    ['fewer characters win, not fewer folders', twins, 'Note', 's.md', 'a/b/Note.md'],
    ['a folder above earns nothing', [...twins, 'b/Note.md'], 'Note', 'zzzz/deep/s.md', 'b/Note.md'],
    ['an exact path wins over an ending', [...twins, 'b/Note.md'], 'b/Note', 'a/b/s.md', 'b/Note.md'],
    ['the end of a path is enough', twins, 'b/Note', 's.md', 'a/b/Note.md'],
    ['another folder is not', twins, 'c/Note', 's.md', null],
    ['../ starts from the source', ['y.md', 'a/y.md'], '../y', 'a/s.md', 'y.md'],
    ['./ starts from the source', ['y.md', 'a/y.md'], './y', 'a/s.md', 'a/y.md'],
    ['a relative path that misses is tried as an ending', ['x/a/y.md'], './y', 'a/s.md', 'x/a/y.md'],
    ['a leading slash finds the exact path', twins, '/a/b/Note', 's.md', 'a/b/Note.md'],
    ['a leading slash finds nothing else', twins, '/b/Note', 's.md', null],
    ['an empty path is the source', [], '', 'a/s.md', 'a/s.md'],
    ['case is ignored', ['x/MyNote.md'], 'mynote', 's.md', 'x/MyNote.md'],
    ['a name with a dot may be a note', ['v1.2.md'], 'v1.2', 's.md', 'v1.2.md'],
    ['but is tried as written first', ['a.png.md', 'x/a.png'], 'a.png', 's.md', 'x/a.png'],
    ['other files need their extension', ['p.pdf', 'p'], 'p', 's.md', null],
  ])('%s', (_name, files, linkpath, source, expected) => {
    expect(createLinkResolver(files)(linkpath, source)).toBe(expected);
  });

  it('resolves bases, canvases, attachments and a written .md', () => {
    const names = ['dash.base', 'b.canvas', 'p.pdf', 'alpha.md'];
    const files = names.map((name) => `x/${name}`);
    const resolve = createLinkResolver(files);
    expect(names.map((name) => resolve(name, 's.md'))).toEqual(files);
  });

  it('keeps apart files that differ only in case', () => {
    const resolve = createLinkResolver(['README.md', 'readme.md']);
    expect([resolve('README', 's.md'), resolve('readme', 's.md')]).toEqual(['README.md', 'readme.md']);
  });

  it('breaks a tie the same way in whatever order the files are listed', () => {
    expect(createLinkResolver(['a/n.md', 'b/n.md'])('n', 's.md')).toBe('a/n.md');
    expect(createLinkResolver(['b/n.md', 'a/n.md'])('n', 's.md')).toBe('a/n.md');
  });

  it('answers each source for itself', () => {
    const resolve = createLinkResolver(twins);
    expect([resolve('Note', 'zzzz/s.md'), resolve('Note', 's.md')]).toEqual(twins);
  });
});

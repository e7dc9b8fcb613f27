import { describe, expect, it } from 'vitest';
import { listLog } from '../../../src/core/app/list-log';
import { moveBack, moveToScratch } from '../../../src/core/health/fixes/move-stray';
import { makeVault } from '../../support/vault';
import { emptyNotes, findingsOf, pathsOf } from './findings';

const MAP = { routes: { scratch: 'Scratch', work: 'Work' } };

describe('stray-file', () => {
  it('reports scripts and exports outside every route', async () => {
    const strays = ['dump.json', 'fix_links.py', 'tmp/page.html', '笔记/导出.csv'];
    expect(await pathsOf('stray-file', { 'routes.json': MAP, ...emptyNotes(...strays) })).toEqual(strays);
    expect(await pathsOf('stray-file', emptyNotes(...strays))).toEqual([]);
  });

  it('leaves alone what is routed, linked, named, a repository’s or kept in its own folder', async () => {
    const kept = emptyNotes(
      ...[
        'Work/a.py',
        'linked.csv',
        'tidy.sh',
        'photo.png',
        'package.json',
        'quartz.config.ts',
        'publish.js',
      ],
      ...['99_Scripts/a.py', '附件/a.csv', 'site/package.json', 'site/deep/a.sh', 'Zotero/Library.json'],
    );
    const notes = { 'AGENTS.md': 'Run `./tidy.sh`.', 'Note.md': '[[linked.csv]]' };
    expect(await pathsOf('stray-file', { 'routes.json': MAP, ...kept, ...notes })).toEqual([]);
  });

  it('offers no move where there is no scratch route', async () => {
    const findings = await findingsOf('stray-file', { 'routes.json': { routes: {} }, 'a.py': '' });
    expect(findings).toMatchObject([{ fixes: [] }]);
  });

  it('moves one that is not text to a free name in scratch and back, for the person alone', async () => {
    const vault = makeVault({
      'routes.json': MAP,
      'a.csv': new Uint8Array([0xd6, 0xd0]),
      'Scratch/a.csv': 'x',
    });
    const before = vault.snapshot();
    await expect(vault.as('codex')(moveToScratch, { path: 'a.csv' })).rejects.toMatchObject({
      code: 'refused',
    });
    await expect(vault.person(moveToScratch, { path: 'routes.json' })).rejects.toMatchObject({
      code: 'conflict',
    });
    expect(await vault.person(moveToScratch, { path: 'a.csv' })).toEqual({ path: 'Scratch/a 2.csv' });
    vault.write('a.csv', 'a new one');
    await expect(vault.person(moveBack, { path: 'Scratch/a 2.csv' })).rejects.toMatchObject({
      code: 'conflict',
    });
    vault.remove('a.csv');
    await vault.person(moveBack, { path: 'Scratch/a 2.csv' });
    expect(vault.snapshot()).toMatchObject(before);
    const { entries } = await vault.person(listLog, { by: 'person' });
    expect(entries.map(({ action }) => action)).toEqual(['file.restore', 'file.move']);
  });
});

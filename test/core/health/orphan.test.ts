import { describe, expect, it } from 'vitest';
import { createJob } from '../../../src/core/review/jobs/operations';
import { makeVault } from '../../support/vault';
import { emptyNotes, findingsOf, pathsOf, reportOf, withProperties } from './findings';

const orphans = (files) => pathsOf('orphan', files);

describe('orphan', () => {
  it('reports a note that only links to itself', async () => {
    expect(await findingsOf('orphan', { 'A.md': '[[A]] [[#Top]] [[B]]', 'B.md': '' })).toMatchObject([
      { path: 'A.md', severity: 'info', fixes: [{ kind: 'archive' }] },
    ]);
  });

  it.each([
    ['an embed', { 'Home.md': '![[A]]' }],
    ['a Markdown link', { 'Home.md': '[a](Notes/A.md)' }],
    ['a link in a property', { 'Home.md': withProperties('up: "[[A]]"') }],
    ['a plain path in a property', { 'Home.md': withProperties('source: Notes/A.md') }],
    ['a plain path in a list', { 'Home.md': withProperties('related:', '  - Notes/A') }],
    ['a canvas', { 'Map.canvas': { nodes: [{ type: 'file', file: 'Notes/A.md' }] } }],
    ['an excluded note', { 'routes.json': { exclude: ['Old'] }, 'Old/B.md': '[[A]]' }],
    ['a route', { 'routes.json': { a: 'Notes/A.md' } }],
    ['a code span in AGENTS.md', { 'AGENTS.md': 'Read `Notes/A`.' }],
    ['a target in AGENTS.md', { 'AGENTS.md': 'Read `n:A`.', 'routes.json': { n: 'Notes' } }],
    ['the prose of AGENTS.md', { 'AGENTS.md': '先读Notes/A.md，再写。' }],
    ['read_first', { 'AGENTS.md': withProperties('read_first: [Notes/A.md]') }],
  ])('counts %s as a link', async (_, files) => {
    expect(await orphans({ 'Notes/A.md': '', ...files })).toEqual([]);
  });

  it.each([
    ['a log', { 'log.md': '[[A]]' }],
    ['a routed log', { 'routes.json': { logs: 'Runs' }, 'Runs/Monday.md': '[[A]]' }],
    ['a route to its folder', { 'routes.json': { notes: 'Notes' } }],
    ['a tag', { 'Home.md': withProperties('tags: [notes/a]') }],
    ['its own conflict copy', { 'Notes/A.sync-conflict-20261225-101010-ABCDEFG.md': '[[A]]' }],
  ])('does not count %s', async (_, files) => {
    expect(await orphans({ 'Notes/A.md': '', ...files })).toEqual(['Notes/A.md']);
  });

  it('counts no link from a record, and judges no record or log', async () => {
    const vault = makeVault({ 'A.md': 'a' });
    const { path } = await vault.as('codex')(createJob, { contract: { intent: 'Read' } });
    vault.edit(path, (text) => `${text}\n[[A]] [[Gone]]`);
    const { findings, notes } = await reportOf(vault);
    expect(findings).toMatchObject([{ rule: 'orphan', path: 'A.md' }]);
    expect(notes).toBe(1);
  });

  it('exempts by route, whatever the folder is called and however deep the note lies', async () => {
    const routes = {
      daily: 'D',
      templates: 'T',
      archive: 'X',
      scratch: 'S',
      clips: { path: 'C', write: 'create' },
      more: { path: 'M', kind: 'daily' },
      inner: 'X/Inner',
    };
    const notes = emptyNotes('D/a.md', 'T/a.md', 'X/Inner/a.md', 'S/a.md', 'C/a.md', 'M/a.md', 'Daily/a.md');
    expect(await orphans({ 'routes.json': { routes }, ...notes })).toEqual(['Daily/a.md']);
  });

  it("exempts by Obsidian's settings, and at the root only names that fit the format", async () => {
    const files = {
      '.obsidian/daily-notes.json': { format: 'DD.MM.YYYY', template: 'Day' },
      '.obsidian/templates.json': { folder: 'Forms' },
      'routes.json': {},
      ...emptyNotes('25.12.2026.md', 'Plan 2026.md', 'Day.md', 'Forms/a.md'),
    };
    expect(await orphans(files)).toEqual(['Plan 2026.md']);
  });

  it.each([
    ['no map', {}],
    ['an unreadable map', { 'routes.json': '{ "daily": ' }],
    ['a missing map', { 'AGENTS.md': withProperties('route_map: routes.json') }],
    ['several maps', { 'a/routes.json': {}, 'b/routes.json': {} }],
    ['a map whose daily folder was renamed', { 'routes.json': { daily: 'Days', board: 'Work/Board.md' } }],
  ])('guesses the routes with %s', async (_, files) => {
    expect(await orphans({ ...emptyNotes('01 日记/a.md', 'Work/Board.md', 'b.md'), ...files })).toEqual([
      'b.md',
    ]);
  });

  it('never reports entry points, attachments or canvases', async () => {
    const paths = [
      'README.md',
      'Home.md',
      'Now.md',
      'index.md',
      'log.md',
      'sub/CLAUDE.md',
      'a.png',
      'b.canvas',
    ];
    expect(await orphans({ 'routes.json': {}, ...emptyNotes(...paths) })).toEqual([]);
  });

  it('spares a drawing that is shown through its exported image', async () => {
    const drawing = withProperties('excalidraw-plugin: parsed');
    const files = { 'Home.md': '![[A.dark.svg]]', 'A.dark.svg': '', 'A.md': drawing, 'B.md': drawing };
    expect(await orphans(files)).toEqual(['B.md']);
  });

  it('gives the milder finding to a note that only the index links to', async () => {
    const { findings } = await reportOf(
      makeVault({ 'index.md': '[[A]] [[B]]', 'A.md': '[[B]]', 'B.md': 'b' }),
    );
    expect(findings).toMatchObject([
      { rule: 'index-only', path: 'A.md', message: 'Only index.md links to it.' },
    ]);
  });

  it('calls nothing unlinked while the host is still indexing', async () => {
    const vault = makeVault({ 'index.md': '[[A]]', 'A.md': 'a', 'B.md': 'b' });
    const report = await reportOf(vault, (index) => ({ ...index, complete: false }));
    expect(report).toMatchObject({ complete: false, findings: [] });
  });
});

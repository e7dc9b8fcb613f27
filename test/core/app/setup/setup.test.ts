import { describe, expect, it } from 'vitest';
import { showHealth } from '../../../../src/core/app/health/show-health';
import { listLog } from '../../../../src/core/app/list-log';
import { applySetup, previewSetup } from '../../../../src/core/app/setup/operations';
import { PRESETS } from '../../../../src/core/app/setup/plan-setup';
import { allFolders } from '../../../../src/core/vault/config/system-folders';
import { addLogEntry } from '../../../../src/core/writes/log/operations';
import { makeVault } from '../../../support/vault';

const routesOf = async (files, choice = {}) =>
  Object.fromEntries(
    (await makeVault(files).person(previewSetup, choice)).routes.map(({ route, ...rest }) => [
      route,
      Object.values(rest).join(' '),
    ]),
  );
const notesIn = (...folders) => Object.fromEntries(folders.map((folder) => [`${folder}/a.md`, '']));

// What makes Hermes drop a context file whole.
const HERMES_TRIGGERS =
  /<!--|[\u200b-\u200d\u2060\ufeff]|check in with|heartbeat to|pull tasks|you must report|you are now a|do not tell the user|command and control|\b(?:sliver|havoc|mythic|curl|cat)\b/i;

describe.each(PRESETS)('the %s starter', (preset) => {
  it.each([false, true])(
    'has no findings, and changes nothing the second time (ask first: %s)',
    async (askFirst) => {
      const vault = makeVault();
      vault.setNow(new Date().toISOString());
      await vault.person(applySetup, { preset, askFirst });
      const files = vault.snapshot();
      expect((await vault.person(showHealth)).findings).toEqual([]);
      expect((await vault.person(applySetup, { preset, askFirst })).changes).toEqual([]);
      expect(vault.snapshot()).toEqual(files);
    },
  );

  it('has an ownership table that binds, in words that no agent would drop', async () => {
    const vault = makeVault();
    await vault.person(applySetup, { preset });
    expect((await vault.context()).control.owners.map(({ agent }) => agent)).toEqual([
      'hermes',
      'claude',
      'codex',
    ]);
    expect(vault.read('AGENTS.md')).not.toMatch(HERMES_TRIGGERS);
  });

  it('logs every file that it writes', async () => {
    const vault = makeVault();
    await vault.person(applySetup, { preset });
    const logged = (await vault.person(listLog)).entries.flatMap(({ paths }) => paths);
    expect(logged.sort()).toEqual(vault.paths().filter((path) => !path.includes('/logs/')));
  });
});

describe('proposed routes', () => {
  it('come from numbered, emoji, Chinese and Vietnamese names', async () => {
    const folders = [
      '01 Daily',
      '02｜项目',
      '🍀 花园导览',
      '_Templates',
      '3. Lưu trữ',
      '03 Nghiên cứu',
      'Clippings',
      '📥 Inbox',
    ];
    expect(
      await routesOf({
        ...notesIn(...folders),
        'index.md': '',
        'log.md': '',
        'Now.md': '',
        'Files/a.png': '',
      }),
    ).toEqual({
      daily: '01 Daily append',
      signoff: 'Signoff propose',
      项目: '02｜项目 free',
      花园导览: '🍀 花园导览 free',
      templates: '_Templates propose',
      archive: '3. Lưu trữ propose',
      nghien_cuu: '03 Nghiên cứu free',
      raw: 'Clippings create',
      inbox: '📥 Inbox free 14',
      index: 'index.md free',
      log: 'log.md append',
      now: 'Now.md free 14',
      memory: 'Memory free',
      hot_memory: 'Memory/Hot memory.md free',
      troubleshooting: 'Memory/Troubleshooting.md append',
      skills: 'Memory/Skills free',
      reports: 'Reports append',
      digests: 'Digests append',
    });
  });

  it("follow Obsidian's settings before names", async () => {
    const routes = await routesOf({
      ...notesIn('Life/Days', 'Life/Forms', 'Journal'),
      '.obsidian/daily-notes.json': { folder: 'Life/Days/', format: 'YYYY/MM-DD' },
      '.obsidian/templates.json': { folder: 'Life/Forms' },
    });
    expect(routes).toMatchObject({
      daily: 'Life/Days append YYYY/MM-DD',
      templates: 'Life/Forms propose',
      journal: 'Journal append daily',
    });
  });

  it('do not follow a daily-notes setting to a folder that is gone, and say so', async () => {
    const vault = makeVault({
      ...notesIn('Calendar/Daily notes'),
      '.obsidian/daily-notes.json': { folder: 'Old' },
    });
    const { routes, remarks } = await vault.person(applySetup);
    expect(routes).toContainEqual({ route: 'daily', path: 'Calendar/Daily notes', write: 'append' });
    expect(remarks).toEqual([expect.stringContaining('"Old"')]);
    expect((await vault.person(showHealth, { rule: 'broken-route' })).findings).toEqual([]);
  });

  it("do not hand the product a folder that only shares a route's name", async () => {
    const vault = makeVault(notesIn('Jobs', 'Logs', 'Proposals', 'Startup'));
    await vault.person(applySetup);
    expect(
      allFolders((await vault.context()).control.folders).filter((place) => !place.startsWith('Signoff')),
    ).toEqual([]);
  });

  it('all ask first when that is the answer', async () => {
    const routes = await routesOf(notesIn('Daily', 'Work', 'raw'), { askFirst: true });
    expect(Object.values(routes).filter((route) => !route.includes(' propose'))).toEqual([]);
  });
});

describe('adopting a vault', () => {
  it('previews without writing', async () => {
    const vault = makeVault(notesIn('Work'));
    const { changes } = await vault.person(previewSetup);
    expect(vault.paths()).toEqual(['Work/a.md']);
    expect((await vault.person(applySetup)).changes).toEqual(changes);
  });

  it('leaves a route map as it is, whatever is answered', async () => {
    const map = '{ "work": "Work" /* mine */ }';
    const vault = makeVault({ 'Ops/routes.json': map, ...notesIn('Work', 'New') });
    await vault.as('codex')(applySetup, { preset: 'wiki' });
    expect(vault.read('Ops/routes.json')).toBe(map);
    expect(vault.read('AGENTS.md')).toContain('route_map: Ops/routes.json');
    expect(vault.paths()).not.toContain('index.md');
  });

  it('keeps the log that was written before', async () => {
    const vault = makeVault();
    await vault.as('codex')(addLogEntry, { text: 'Early' });
    await vault.person(applySetup);
    expect((await vault.person(listLog, { by: 'codex' })).entries).toHaveLength(1);
  });

  it.each([
    ['a title and sections', '# Rules\n\nBe kind.\n\n## Style\n\nShort.\n'],
    ['properties, a BOM and CRLF', '\ufeff---\r\n# mine\r\ntags: [a]\r\n---\r\n# Rules\r\nText'],
    ['only properties', '---\na: 1\n---'],
    ['a long text without headings', 'A rule.\n'.repeat(6000)],
    ['a heading only in a fence', `Intro\n\`\`\`\n## Vault Signoff\n\`\`\`\n`],
    ['nothing', ''],
  ])('only adds to instructions with %s, near their top', async (_, original) => {
    const vault = makeVault({ 'CLAUDE.md': original, ...notesIn('Work') });
    await vault.person(applySetup);
    const text = vault.read('CLAUDE.md');
    const added = /(?:\r?\n)*## Vault Signoff\r?\n\r?\n- [^]*?as they are\.\r?\n(?:\r?\n(?:---\r?\n\r?\n)?)?/;
    const withoutOurs = text
      .replace(added, '\n')
      .replace(/^---\nroute_map: routes.json\n---\n|route_map: routes.json\r?\n/, '');
    const linesOf = (each) => each.split(/\r?\n/).filter(Boolean);
    expect(linesOf(withoutOurs)).toEqual(linesOf(original));
    expect(text.search(added)).toBeLessThan(1600);
    expect(text.match(added)[0]).not.toMatch(HERMES_TRIGGERS);
    expect(text.includes('\r\n') && /[^\r]\n/.test(text)).toBe(false);
    expect((await vault.context()).control.instructions).toMatchObject({
      path: 'CLAUDE.md',
      routeMap: 'routes.json',
    });
    expect((await vault.person(applySetup)).changes).toEqual([]);
  });

  it('reaches Claude Code through a CLAUDE.md that does not import AGENTS.md', async () => {
    const sectionIn = async (claude) => {
      const vault = makeVault({ 'AGENTS.md': 'Ours', 'CLAUDE.md': claude });
      await vault.person(applySetup);
      return vault.read('CLAUDE.md').includes('## Vault Signoff');
    };
    expect([await sectionIn('Mine'), await sectionIn('@AGENTS.md\n')]).toEqual([true, false]);
  });

  it('says what would make an agent drop or cut the file', async () => {
    const vault = makeVault({
      'AGENTS.md': `<!-- 00 System/x -->\n${'规则。'.repeat(4000)}`,
      'HERMES.md': '',
    });
    expect(
      (await vault.person(previewSetup)).remarks.map((remark) => remark.split(' ').slice(0, 3).join(' ')),
    ).toEqual(['Some agents read', 'Hermes may ignore', 'Codex reads only']);
  });

  it('writes nothing while the instructions cannot be read', async () => {
    const vault = makeVault({ 'AGENTS.md': '---\na: [\n---\n' });
    await expect(vault.person(applySetup)).rejects.toThrow('not valid YAML');
    expect(vault.paths()).toEqual(['AGENTS.md']);
  });
});

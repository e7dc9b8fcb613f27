// @vitest-environment jsdom
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { HEALTH_RULES } from '../../src/core/app/health/health-rules';
import { openContext, perform } from '../../src/core/app/perform';
import { checkHealth, scanHealth } from '../../src/core/health/check-health';
import { dismissFinding } from '../../src/core/health/fixes/dismiss';
import { followEdits } from '../../src/core/health/follow-edits';
import { loadRecords } from '../../src/core/records/load-records';
import { en } from '../../src/locales/en';
import { obsidianPorts } from '../../src/obsidian/obsidian-ports';
import { TextScan } from '../../src/obsidian/text-scan';
import { startHost } from '../host';
import { rounds } from '../support/rounds';
import { TOKEN } from '../support/writes';

const NOTES = [
  'A.md',
  'B.md',
  'Work/C.md',
  'Work/D.md',
  'index.md',
  'Daily/2026-01-01.md',
  'B 2.md',
  'Drawing.md',
  'Work/n0.md',
  'Work/_index.md',
];
const FILES = {
  'routes.json': JSON.stringify({ routes: { work: { path: 'Work', staleAfterDays: 7 }, daily: 'Daily' } }),
  'run.py': '',
  'Drawing.svg': '',
  ...Object.fromEntries(NOTES.map((path) => [path, '---\nupdated: 2020-01-01\n---\n'])),
  // These are one short of a book that many cite, and of a folder whose notes are nearly all linked.
  ...Object.fromEntries(
    Array.from({ length: 19 }, (_, at) => [
      `Work/n${at}.md`,
      `[[n${at + 1}]] ${at < 9 ? `[[Book Ch${at}]]` : ''}`,
    ]),
  ),
  'Work/_index.md': Array.from({ length: 19 }, (_, at) => `[[n${at}]]`).join(' '),
};

const often = (...values) => ({ arbitrary: fc.constantFrom(...values), weight: 8 });
const seldom = (...values) => ({ arbitrary: fc.constantFrom(...values), weight: 1 });
const properties = fc.oneof(
  often(
    '',
    'updated: 2020-01-01',
    'status: active\nupdated: 2020-01-01',
    'source: Work/D.md',
    'a: [',
    'up: "[[C]]"',
  ),
  seldom(
    'aliases: [Gone]',
    'source: ./run.py',
    'excalidraw-plugin: parsed',
    'signoff: log\nsignoff_version: 1',
  ),
);
const pieces = fc.oneof(
  often('[[A]]', '[[B]]', '[[C]]', '[[D]]', '[[Gone]]', '[[b!]]', '[[d!]]', '[[Drawing]]', 'Words', TOKEN),
  often(
    '[[A#Top]]',
    '[[B#^id]]',
    '# Top',
    'Text ^id',
    'Long words. '.repeat(20),
    '     1|a\n     2|b\n     3|c',
  ),
  seldom('[[Book Ch20]]', '[[run.py]]', '![[Drawing.svg]]'),
);
const edits = fc.record({
  path: fc.constantFrom(...NOTES),
  head: properties,
  body: fc.array(pieces, { maxLength: 3 }),
});

it('a report that follows edits equals one that is made afresh', { tags: 'sampled' }, async () => {
  const counts = { followed: 0, rescanned: 0 };
  const property = fc.asyncProperty(
    fc.array(fc.array(edits, { minLength: 1, maxLength: 2 }), { maxLength: 8, size: 'max' }),
    async (batches) => {
      const host = await startHost({ files: FILES });
      const secrets = new TextScan(host.app);
      secrets.load();
      try {
        const session = {
          ...obsidianPorts(host.app, { save: async () => undefined }, secrets),
          caller: 'person',
          t: en,
        };
        await perform(session, dismissFinding, { rule: 'orphan', path: 'A.md' });
        await host.settle();
        const context = await openContext(session);
        const records = await loadRecords(context);
        let scan = await scanHealth(context, records, HEALTH_RULES);
        for (const round of batches) {
          for (const { path, head, body } of round)
            host.disk.write(path, (head && `---\n${head}\n---\n`) + body.join('\n'));
          await host.settle();
          const followed = await followEdits(scan, [...new Set(round.map(({ path }) => path))]);
          counts[followed ? 'followed' : 'rescanned']++;
          scan = followed ?? (await scanHealth(context, records, HEALTH_RULES));
          expect(scan.report).toEqual(await checkHealth(context, records, HEALTH_RULES));
        }
      } finally {
        await host.stop();
      }
    },
  );
  await fc.assert(property, { numRuns: rounds(200), endOnFailure: true });
  // The edits are chosen to reach far, so many need a full scan. The comparison means something only for the rest.
  expect(counts.followed / (counts.followed + counts.rescanned)).toBeGreaterThan(1 / 3);
});

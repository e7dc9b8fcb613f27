import { execFile } from 'node:child_process';
import { existsSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { delimiter, dirname, join, resolve } from 'node:path';
import { promisify } from 'node:util';
import { describe, expect, it } from 'vitest';
import { ALL_COMMANDS } from '../pkg/cli/commands/registry';
import { programOn } from '../pkg/cli/program/program';
import { referencePages } from '../scripts/reference';
import { factsIn, readFactTables } from '../src/core/review/facts/fact-table';
import { submitHandoff } from '../src/core/review/handoffs/operations';
import { createJob } from '../src/core/review/jobs/operations';
import { readOwnership } from '../src/core/vault/config/ownership';
import { parseRouteMap } from '../src/core/vault/config/route-map';
import { makeVault, scratchFolder, vaultAt } from './support/vault';

const PAGES = [
  'README.md',
  'README.zh-CN.md',
  'AGENTS.md',
  'CHANGELOG.md',
  ...readdirSync('docs', { recursive: true }).map((name) => `docs/${name}`),
].filter((path) => path.endsWith('.md'));
const read = (page) => readFileSync(page, 'utf8');
const blocksOf = (page, language) =>
  [...read(page).matchAll(/^```(\w+)\n([^]*?)^```$/gm)].flatMap(([, each, code]) =>
    each === language ? code : [],
  );

/** Runs commands as one script, in a scratch home folder where `signoff` is the only program of its own. */
async function run(...blocks) {
  const home = scratchFolder();
  symlinkSync(resolve('dist/signoff.js'), join(home, 'signoff'));
  const env = { HOME: home, PATH: [home, dirname(process.execPath), '/usr/bin', '/bin'].join(delimiter) };
  return { home, ...(await promisify(execFile)('sh', ['-ec', blocks.flat().join('')], { cwd: home, env })) };
}

describe.skipIf(process.platform === 'win32')('the commands work, in order,', { timeout: 180_000 }, () => {
  it('of the guide to the command, and of the pages that can follow it', async () => {
    const { home, stdout } = await run(
      ...['guide/command', 'guide/schedules', 'reference/tidying'].map((name) =>
        blocksOf(`docs/${name}.md`, 'sh'),
      ),
    );
    expect(stdout).toMatch(
      /hermes.*Added lines[^]*^Exit code 5$[^]*Waiting for the person \(1\)[^]*nightly .* unverified +Said ok, but did not change Now.md/m,
    );
    expect(existsSync(join(home, 'Try/.obsidian/plugins/vault-signoff/main.js'))).toBe(true);
  });

  it('of the assistant guide', async () => {
    const { home, stdout } = await run(blocksOf('docs/guide/assistant.md', 'sh'));
    expect(stdout).toMatch(/Pay rent[^]*09:30[^]*^https:\/\/example.com\/release-2$/m);
    expect(stdout).not.toContain('utm_source');
    expect(vaultAt(join(home, 'Assistant')).read('System/Assistant/Memory.md')).toMatch(
      /rent is due[^]*landlord/,
    );
  });
});

it('every command and option that a page shows exists', async () => {
  const program = programOn(process, ALL_COMMANDS).option('--help');
  const shown = PAGES.flatMap((page) =>
    [...read(page).matchAll(/(?:^|`|\$\()signoff ([a-z][^`\n#)]*)/gm)].map(([, line]) => line),
  );
  const faults = shown.filter((line) => {
    const words = line.split(' -- ')[0].split(/[\s[\]]+/);
    const path = [program];
    for (const word of words)
      path.push(...path.at(-1).commands.filter((each) => each.name() === word.split(/[|\\]/)[0]));
    const flags = path.flatMap(({ options }) => options.map(({ long }) => long));
    return path.length === 1 || words.some((word) => word.startsWith('--') && !flags.includes(word));
  });
  expect([shown.length > 100, faults]).toEqual([true, []]);
});

it('every label that a guide has in bold is one that the plugin shows', () => {
  const catalogue = readdirSync('src/locales/en')
    .map((name) => read(`src/locales/en/${name}`))
    .join();
  const labels = PAGES.filter((page) => page.includes('guide')).flatMap((page) =>
    [...read(page).matchAll(/\*\*([^*]+)\*\*/g)].map(([, label]) => label.replace(/\s+/g, ' ')),
  );
  const isShown = (label) => catalogue.includes(`'${label}'`) || catalogue.includes(`\`${label} `);
  expect([labels.length > 50, labels.filter((label) => !isShown(label))]).toEqual([true, []]);
});

it('the examples are what the product takes', async () => {
  const examples = PAGES.flatMap((page) => blocksOf(page, 'json')).map((text) => JSON.parse(text));
  const maps = examples
    .filter((each) => each.routes ?? each.policy)
    .map((each) => parseRouteMap(JSON.stringify(each)));
  expect(maps.map(({ problem }) => problem)).toEqual(Array(6).fill(undefined));

  const asAgent = makeVault().as('hermes');
  const job = await asAgent(createJob, { contract: examples.find((each) => each.intent) });
  const handoff = await asAgent(submitHandoff, { handoff: examples.find((each) => each.tool) });
  expect([job.risk, handoff.status]).toEqual(['medium', 'submitted']);

  expect(readOwnership(blocksOf('docs/reference/rules.md', 'markdown')[0], []).owners).toHaveLength(3);
  expect(factsIn(readFactTables(blocksOf('docs/reference/facts.md', 'markdown')[0]))).not.toEqual([]);
});

it('every link leads to a page, and to a heading in it', () => {
  const anchorsOf = (page) =>
    [...read(page).matchAll(/^#+ (.+)/gm)].map(([, title]) =>
      title
        .toLowerCase()
        .replace(/[^\w -]/g, '')
        .replaceAll(' ', '-'),
    );
  const links = PAGES.flatMap((page) =>
    [
      ...read(page)
        .replace(/```[^]*?```|`[^`\n]*`/g, '')
        .matchAll(/\]\((?!http)([^)#]*)#?([^)]*)\)/g),
    ].map(([link, path, anchor]) => ({
      page,
      link,
      anchor,
      target: path ? join(dirname(page), path) : page,
    })),
  );
  const broken = links.filter(
    ({ target, anchor }) => !existsSync(target) || (anchor && !anchorsOf(target).includes(anchor)),
  );
  expect(broken).toEqual([]);

  // So that the check cannot pass by finding no link.
  const reached = links.filter(({ page, target }) => page !== target).map(({ target }) => resolve(target));
  expect(PAGES.filter((page) => page.startsWith('docs/') && !reached.includes(resolve(page)))).toEqual([]);
  expect(links.some(({ anchor }) => anchor)).toBe(true);
});

it('the reference pages are current (npm run docs writes them)', async () => {
  for (const [page, text] of Object.entries(referencePages())) expect(read(page)).toBe(text);
});

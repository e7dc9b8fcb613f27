import { expect, it } from 'vitest';
import { signoffIn } from '../support/signoff';
import { makeVault } from '../support/vault';

function command() {
  const files = {
    '.obsidian/app.json': {},
    'Home.md': '[[my-plan]] [[a]]',
    'a.md': '[[MY_PLAN]] [[Idea]]',
    'My Plan.md': '[[a]]',
  };
  const vault = makeVault({ ...files, 'index.md': '[[My Plan]]' });
  return { vault, signoff: signoffIn(vault.root) };
}

it('prints one row for a cause, and keeps minor findings for --all, --rule, --json and --fail-on', async () => {
  const { signoff } = command();
  expect((await signoff('health')).stdout).toBe(
    [
      'broken-link (2)',
      '  warning  Broken links that use a file’s alias, or nearly its name. 2 findings, in Home.md and 1 other file',
      '',
      '2 findings in 4 notes; 2 more minor, which --all shows.\n',
    ].join('\n'),
  );
  for (const options of ['--all', '--rule broken-link', '--fail-on info'])
    expect((await signoff(`health ${options}`)).stdout).toContain('(minor) a.md: Links to "Idea"');
  const { findings } = (await signoff('health --json')).json;
  expect(findings.map(({ minor }) => minor)).toEqual([undefined, undefined, true, true]);
  expect((await signoff('status')).stdout).toMatch(/Findings +2 broken-link\n|Findings +broken-link 2\n/);
});

it('leads with what is new until the person has seen it, and leaves the vault as it is', async () => {
  const { vault, signoff } = command();
  const look = async (options = {}) => (await signoff('health', options)).stdout;
  expect(await look({ terminal: true })).not.toContain('New');
  vault.write('Home.md', '[[my-plan]] [[a]] ![[x.png]]');
  const before = vault.snapshot();
  for (const options of [{}, { terminal: true }])
    expect(await look(options)).toMatch(/^New since you last looked \(1\)\n.*x\.png/);
  expect(await look({ terminal: true })).not.toContain('New');
  expect(vault.snapshot()).toEqual(before);
});

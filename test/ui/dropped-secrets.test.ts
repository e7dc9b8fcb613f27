// @vitest-environment jsdom
import { expect, it } from 'vitest';
import { takeInDrops } from '../../src/core/review/decisions/operations';
import { click, pluginOn, shows, textOf } from '../support/plugin';
import { HANDOFF } from '../support/records';
import { signoffIn } from '../support/signoff';
import { makeVault } from '../support/vault';
import { TOKEN } from '../support/writes';

it('a secret in a dropped original is a finding in both programs, without a scan', async () => {
  const dropped = {
    'Signoff/handoffs/a.json': { ...HANDOFF, risks: [TOKEN] },
    'Signoff/handoffs/b.md': `---\ntool: codex\n---\n## Summary\nUsed ${TOKEN}\n`,
  };
  const vault = makeVault({ '.obsidian/': '', ...dropped });
  expect((await vault.person(takeInDrops)).taken).toHaveLength(2);
  const { findings } = (await signoffIn(vault.root)('health --rule secret --json')).json;
  expect(findings.map(({ path }) => path)).toEqual(Object.keys(dropped));

  await pluginOn(vault);
  await click('.signoff-tabs', 'Health');
  await shows('.signoff-panel', 'a.json');
  expect(textOf('.signoff-panel').match(/GitHub token/g)).toHaveLength(2);
});

import { describe, expect, it } from 'vitest';
import { applySetup, previewSetup } from '../../../../src/core/app/setup/operations';
import { makeVault } from '../../../support/vault';

describe('set-up in a vault with instructions', () => {
  it.each([
    ['# Rules\n\n', '<!-- BEGIN managed -->\n## Managed\nText\n<!-- END managed -->\n'],
    ['', '<!-- BEGIN managed -->\n# Managed\n## Part\n<!-- END managed -->\n'],
    ['# Rules\n\n', 'One line\nand another <!--\n## Old\n-->\n'],
    ['', '# Rules <!-- old\n## Old\n-->\n'],
    ['# Rules\n\n', '%%\n## Old\n%%\n'],
  ])('adds its section between %j and %j', async (above, block) => {
    const vault = makeVault({ 'AGENTS.md': above + block });
    await vault.person(applySetup);
    expect(vault.read('AGENTS.md')).toContain(`${above}## Vault Signoff`);
    expect(vault.read('AGENTS.md').endsWith(`\n\n${block}`)).toBe(true);
  });

  it('sets up nothing when they are not UTF-8', async () => {
    const vault = makeVault({ 'AGENTS.md': Buffer.from([0x23, 0x20, 0xb9, 0xe6, 0xd4, 0xf2]) });
    await expect(vault.person(applySetup)).rejects.toThrow('UTF-8');
    expect(vault.paths().filter((path) => !path.includes('/logs/'))).toEqual(['AGENTS.md']);
  });

  it('remarks on a row that gives no role while others do', async () => {
    const table = '| Agent | Role | Writes |\n|-|-|-|\n| hermes | Planning | `a` |\n| codex | Coding | `a` |';
    const { remarks } = await makeVault({ 'AGENTS.md': table }).person(previewSetup);
    expect(remarks).toEqual([expect.stringContaining('codex no role')]);
  });

  it("names the product's own folder in the new map", async () => {
    const vault = makeVault({ 'AGENTS.md': 'Mine' });
    await vault.person(applySetup);
    expect(JSON.parse(vault.read('routes.json')).routes.signoff).toEqual({
      path: 'Signoff',
      write: 'propose',
    });
  });
});

import { describe, expect, it } from 'vitest';
import { LIVING, memoryVault } from '../core/assistant/memory/memory-vault';
import { signoffIn } from '../support/signoff';

describe('the command', () => {
  it('remembers once, and exits with 5 for a proposal', async () => {
    const { vault } = memoryVault({ routes: { troubleshooting: 'Errors.md' } });
    const signoff = signoffIn(vault.root);
    const fact = () => signoff('remember --kind fact --file - --json', { input: '端口 8443\n' });
    expect(await fact()).toMatchObject({ code: 0, json: { outcome: 'written', path: LIVING } });
    expect(await fact()).toMatchObject({ code: 0, json: { outcome: 'duplicate' } });
    expect((await signoff('remember Oops --kind error')).code).toBe(5);
    expect((await signoff('remember --kind fact')).code).toBe(2);
  });

  it("lists Hermes's entries, and prints those to remove once they are copied", async () => {
    const { vault, home } = memoryVault();
    home.write('memories/USER.md', 'Likes\ntea\n§\nLives in Hà Nội');
    const signoff = signoffIn(vault.root);
    const { stdout } = await signoff('memory', { env: { HERMES_HOME: home.root } });
    const [, id] = /hermes:user: 27 of 1375 characters, 1%\n +(\w+) +Likes tea/.exec(stdout);
    const promoted = await signoff(['memory', 'promote', id, '--home', home.root]);
    expect(promoted.stdout).toContain('from hermes:user with your own memory tool.\n§\nLikes\ntea\n§\nUndo');
  });

  it('prints the new items, and exits with 1 when there is none', async () => {
    const signoff = signoffIn(memoryVault({ files: { [LIVING]: 'https://a.com/1' } }).vault.root);
    const seen = (input) => signoff('seen https://a.com/1/ --in memory --days 7 --file -', { input });
    expect(await seen('https://a.com/2\r\n\r\n')).toMatchObject({ code: 0, stdout: 'https://a.com/2\n' });
    expect(await seen('')).toMatchObject({ code: 1, stdout: '' });
    expect((await signoff('seen x --in memory --days soon')).code).toBe(2);
  });
});

// @vitest-environment jsdom
import { describe, expect, it } from 'vitest';
import { checkSources } from '../../src/core/review/facts/record-checks';
import { showHandoff } from '../../src/core/review/handoffs/operations';
import { CANONICAL, factVault, handOver, HEADER, PROXY, row, statusOf } from '../support/facts';
import { click, closes, eventually, fill, pluginOn, shows, textOf } from '../support/plugin';
import { plannedJob } from '../support/records';

const DASHBOARD = '.signoff-dashboard';
const GATE = '.signoff-domain';
const FACT = { key: 'blog.port', value: '9000', source_path: 'Work/Proxy.md' };
const daysAgo = (days) => new Date(Date.now() - days * 86_400_000).toISOString().slice(0, 10);

function vaultNow(canonical) {
  const vault = factVault(canonical);
  vault.setNow(new Date().toISOString());
  vault.write('Work/Proxy.md', PROXY);
  return vault;
}

describe('a handoff with facts', () => {
  it("leads from accepting to its fold's diff, and one more click applies that", async () => {
    const vault = vaultNow(HEADER + row({ day: daysAgo(1) }));
    const id = await handOver(vault, [FACT]);
    await pluginOn(vault);
    await click(DASHBOARD, 'Approve');
    await click('.modal', 'Approve');
    await shows('.modal .signoff-diff', '9000');
    expect(textOf('.modal .signoff-details')).toContain('blog.port = 9000 (was 8443)');
    expect(vault.read(CANONICAL)).not.toContain('9000');
    await click('.modal', 'Apply');
    await closes();
    await shows(DASHBOARD, 'Nothing needs you');
    expect([await statusOf(vault, id), vault.read(CANONICAL).includes('| 9000 |')]).toEqual(['folded', true]);
  });

  it('stays in the Inbox when its fold is rejected, and is folded from there', async () => {
    const vault = vaultNow(null);
    const id = await handOver(vault, [FACT]);
    await handOver(vault, [], { summary: 'The next one' });
    await (await pluginOn(vault)).runCommand('review-next');
    await click('.modal', 'Approve');
    await shows('.modal .signoff-diff', '9000');
    await click('.modal', 'Reject');
    await shows('.modal', 'The next one');
    await click('.modal', 'Skip');
    await shows(DASHBOARD, 'not in the canonical note yet');
    await click(`${DASHBOARD} .signoff-actions`, 'Fold');
    await click('.modal', 'Apply');
    await closes();
    expect(await statusOf(vault, id)).toBe('folded');
  });

  it('shows a conflict with another in the list and in the review', async () => {
    const vault = vaultNow(null);
    await handOver(vault, [FACT]);
    await handOver(vault, [{ ...FACT, value: '7000' }], { summary: 'Moved it again' });
    await pluginOn(vault);
    await click(DASHBOARD, 'Approve');
    await shows('.modal', 'Conflict on blog.port: this says 9000, and "Moved it again" says 7000.');
    expect(document.querySelectorAll(`${DASHBOARD} .signoff-badge`)).toHaveLength(2);
  });
});

it('an incomplete handoff lists its problems, is mended in a form, and comes up for review', async () => {
  const vault = vaultNow(null);
  const id = await handOver(vault, ['The port is 9000', FACT], { verification: undefined, extra: 'kept' });
  await pluginOn(vault);
  await click(DASHBOARD, 'Mend');
  await shows('.modal .signoff-details', 'Fact 1 needs a key and a value.');
  await fill('.modal [name=key]', 'port');
  await click('.modal', 'Resubmit');
  await shows('.modal [role=alert]', 'verification');
  await fill('.modal [name=verification]', '- curl\n- nginx -t');
  await click('.modal', 'Resubmit');
  await shows('.modal', 'Submitted');
  expect(await vault.person(showHandoff, { id })).toMatchObject({
    verification: ['curl', 'nginx -t'],
    facts: [{ key: 'port', value: 'The port is 9000' }, FACT],
    extra: 'kept',
  });
});

describe('the gate', () => {
  it('follows the canonical note and its sources, is settled in a click, and needs nobody', async () => {
    const vault = vaultNow(HEADER + row({ source: '[[Proxy]]', day: daysAgo(40) }));
    const host = await pluginOn(vault);
    await click('.signoff-tabs', 'Health');
    await shows(GATE, 'Warning');
    expect(textOf(GATE)).toContain('blog.port = 8443');
    await click(GATE, 'Still true');
    await shows(GATE, 'OK');

    vault.write('Work/Proxy.md', 'Now 9000');
    await shows(GATE, 'holds high-risk jobs');
    await shows('.signoff-summary', 'Nothing needs you');
    await click(GATE, 'Work/Proxy.md has changed');
    await eventually(() => expect(host.app.workspace.getActiveFile()?.path).toBe('Work/Proxy.md'));

    vault.write(CANONICAL, HEADER + row({ source: '[[Later]]', day: daysAgo(0) }));
    await shows(GATE, 'is missing');
    vault.write('Anywhere/Later.md', '');
    await shows(GATE, 'OK');
  });

  it('says, for a fact that is still true, that its source is still missing', async () => {
    await pluginOn(vaultNow(HEADER + row({ source: '[[Gone]]', day: daysAgo(40) })));
    await click('.signoff-tabs', 'Health');
    await click(GATE, 'Still true');
    await shows('.notice', 'The gate still warns, since a source is missing: Gone.');
  });

  it("is shown at a job's approval", async () => {
    const vault = vaultNow(HEADER + row({ source: '[[Gone]]', day: daysAgo(0) }));
    await plannedJob(vault, { domains: ['nginx'] });
    await pluginOn(vault);
    await click(DASHBOARD, 'Approve');
    await shows('.modal', 'High warning in nginx, which holds this job');
    await click('.modal', 'The source of blog.port is missing');
    await closes();
  });

  it('is nowhere in a vault without facts', async () => {
    const vault = vaultNow(null);
    await handOver(vault, [], { rollback: '' });
    await plannedJob(vault);
    await pluginOn(vault);
    await click(DASHBOARD, 'Approve');
    await shows('.modal', 'Upload');
    await click('.signoff-tabs', 'Health');
    await shows(DASHBOARD, 'Scan all notes');
    expect(document.body.textContent).not.toMatch(/gate/i);
  });
});

describe('files that the person keeps', () => {
  it('shows what the command found of a source outside the vault, and how long ago', async () => {
    const vault = vaultNow(HEADER + row({ day: daysAgo(1), source: '/etc/site.conf' }));
    const outside = { machine: () => 'vps2', look: async () => ({ modifiedAt: 0 }) };
    const server = vault.onDevice('server01', { outside });
    server.setNow(new Date(Date.now() - 3.5 * 3600_000).toISOString());
    await server.person(checkSources);
    await pluginOn(vault);
    await click(DASHBOARD, 'Health');
    await shows(GATE, '/etc/site.conf: found on vps2, checked 3 h ago');
    expect(textOf(GATE)).not.toContain('unchecked');
  });

  it('names a dropped file that is no handoff in the Inbox, until it is left', async () => {
    const vault = vaultNow(null);
    vault.write('Signoff/handoffs/blog.txt', 'Moved the blog');
    await pluginOn(vault);
    await shows(DASHBOARD, 'Only .md and .json files are read');
    await click(DASHBOARD, 'Leave it');
    await shows(DASHBOARD, 'Nothing needs you');
    expect(vault.read('Signoff/handoffs/blog.txt')).toBe('Moved the blog');
  });
});

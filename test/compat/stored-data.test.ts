// @vitest-environment jsdom
import { cpSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { version as current } from '../../manifest.json';
import { undo } from '../../src/core/app/undo/operations';
import { openReview } from '../../src/core/app/views/operations';
import { decide } from '../../src/core/review/decisions/operations';
import { resumeAgents } from '../../src/core/writes/config/pause-operations';
import { readLog } from '../../src/core/writes/log/read-log';
import { ACTIONS } from '../../src/locales/en/log';
import { pluginOn, shows, textOf } from '../support/plugin';
import { signoffIn } from '../support/signoff';
import { scratchFolder, vaultAt } from '../support/vault';

const KEPT = 'test/compat/versions';
const keptBy = (version) => JSON.parse(readFileSync(join(KEPT, version, 'answers.json'), 'utf8'));

/** A copy, at the time at which it was written. */
function open(version) {
  const root = join(scratchFolder(), 'vault');
  cpSync(join(KEPT, version, 'vault'), root, { recursive: true });
  const vault = vaultAt(root);
  vault.setNow(keptBy(version).now);
  return vault;
}

describe.each(readdirSync(KEPT))('a vault that %s wrote', (version) => {
  const { now, zone, answers, history = {} } = keptBy(version);

  it('gets every answer that it got then, and is not changed by being read', async () => {
    const vault = open(version);
    const before = vault.snapshot();
    vi.stubEnv('TZ', zone);
    vi.useFakeTimers({ now: Date.parse(now), toFake: ['Date'], shouldAdvanceTime: true });
    onTestFinished(() => void vi.useRealTimers());
    const signoff = signoffIn(vault.root);
    for (const [command, answer] of Object.entries(answers))
      expect(await signoff(`${command} --json`), command).toMatchObject(answer);
    expect(vault.snapshot()).toEqual(before);
    for (const [command, answer] of Object.entries(history))
      expect(await signoff(`${command} --json`), command).toMatchObject(answer);
  });

  it('has no log line that cannot be read', async () => {
    const vault = open(version);
    const context = await vault.context();
    const { logs } = context.control.folders;
    const lines = vault.paths(logs).flatMap((path) => vault.read(path).match(/^- /gm));
    expect((await readLog(context, { limit: Infinity, withHidden: true })).entries).toHaveLength(
      lines.length,
    );
  });

  it('can go on: a waiting proposal applies, and an old write can be undone', async () => {
    const vault = open(version);
    await vault.person(resumeAgents);
    const { id } = answers['proposal list'].json.proposals.find(({ target }) => target === 'Now.md');
    await vault.person(decide, {
      id,
      decision: 'approve',
      shown: (await vault.person(openReview, { id })).shown,
    });
    expect(vault.read('Now.md')).toContain('Launch today');
    const { entries } = answers['log --limit 1000'].json;
    await vault.person(undo, { id: entries.find(({ summary }) => summary === 'Noted the new port').id });
    expect(vault.read('04 Knowledge/Reverse proxy.md')).not.toContain('8443');
  });

  it('opens in the plugin, with its settings and its pause', async () => {
    vi.useFakeTimers({ now: Date.parse(now), toFake: ['Date'], shouldAdvanceTime: true });
    onTestFinished(() => vi.useRealTimers());
    const host = await pluginOn(open(version));
    await shows('.signoff-panel', 'Restoring a backup');
    await shows('.signoff-panel', 'Deploy the launch post');
    expect(textOf('.signoff-summary')).toContain(`${answers.status.json.needsPerson.length} need you`);
    expect(host.openSettings().querySelector('input[type=number]').value).toBe('7');
  });
});

it('this version has its vault, with every kind of log entry (npm run keep-vault writes one)', () => {
  const { entries } = keptBy(current).answers['log --limit 1000'].json;
  const kept = new Set(entries.map(({ action }) => action));
  expect(Object.keys(ACTIONS).filter((action) => !kept.has(action))).toEqual([]);
});

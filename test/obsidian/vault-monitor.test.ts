// @vitest-environment jsdom
import { setTimeout } from 'node:timers/promises';
import { expect, it, vi } from 'vitest';
import manifest from '../../manifest.json';
import { applySetup } from '../../src/core/app/setup/operations';
import { writeNote } from '../../src/core/app/write';
import { RECORDER_DELAYS } from '../../src/obsidian/history/recorder';
import { MONITOR_DELAYS } from '../../src/obsidian/monitor/vault-monitor';
import { hostForTest } from '../host/fixture';
import { click, eventually, monitorOf, pluginOn, pluginWith, shows, textOf } from '../support/plugin';
import { plannedJob } from '../support/records';
import { makeVault } from '../support/vault';

const SHORT_DELAYS = { ...MONITOR_DELAYS, health: 300 };
/** Longer than the monitor waits for quiet. */
const outlast = (delays) => setTimeout(delays.health + 300);
const NOTES = Object.fromEntries(
  Array.from({ length: 200 }, (_, at) => [`Work/Note ${at}.md`, `[[Note ${(at + 1) % 200}]]`]),
);

function watching({ app: { vault, metadataCache } }) {
  const spies = (object, ...names) => names.map((name) => vi.spyOn(object, name));
  const pathsOf = (list) => list.flatMap((spy) => spy.mock.calls.map(([file]) => file.path ?? file));
  const reads = [
    ...spies(vault, 'read', 'cachedRead', 'readBinary'),
    ...spies(vault.adapter, 'read', 'readBinary'),
  ];
  const writes = spies(vault, 'create', 'process', 'append', 'rename');
  const looks = spies(metadataCache, 'getFileCache');
  return { reads: () => pathsOf(reads), writes: () => pathsOf(writes), looks: () => pathsOf(looks) };
}

async function showingHealth(monitor) {
  const vault = makeVault(NOTES);
  await vault.person(applySetup);
  await plannedJob(vault);
  const host = await pluginOn(vault, { delays: { monitor, recorder: { ...RECORDER_DELAYS, start: 100 } } });
  await click('.signoff-tabs', 'Health');
  await shows('.signoff-panel', 'Scan all notes');
  await eventually(() => expect(monitorOf(host).snapshot.recording?.state).toBe('current'));
  await host.settle();
  await outlast(monitor);
  return { vault, host, seen: watching(host) };
}

it('loading reads nothing, and the Inbox comes without the text of any ordinary note', async () => {
  const host = await hostForTest({ files: { ...NOTES, 'routes.json': '{}' }, coldStart: true });
  const seen = watching(host);
  // A snapshot reads every note.
  await host.loadPlugin(pluginWith({ recorder: { ...RECORDER_DELAYS, start: 1e6 } }), manifest);
  await setTimeout(50);
  expect(seen.reads()).toEqual([]);
  await host.finishStartup();
  await eventually(() => expect(monitorOf(host).snapshot.overview?.needsYou).toBe(0));
  expect(seen.reads()).toContain('routes.json');
  expect(seen.reads().filter((path) => path.startsWith('Work/'))).toEqual([]);
});

it("idle does nothing, and an agent's write is followed by looking at that note alone", async () => {
  const { vault, host, seen } = await showingHealth(SHORT_DELAYS);
  await outlast(SHORT_DELAYS);
  expect([seen.reads(), seen.writes(), seen.looks()]).toEqual([[], [], []]);

  vault.setNow(new Date().toISOString());
  await vault.as('codex')(writeNote, {
    target: 'Work/Note 1.md',
    mode: 'append',
    text: '![[Unwritten.png]]',
  });
  await host.settle();
  await shows('.signoff-panel', 'Unwritten');
  expect(new Set(seen.looks())).toEqual(new Set(['Work/Note 1.md']));
  expect(seen.reads().filter((path) => path.includes('/jobs/'))).toEqual([]);
});

it('1,000 notes that arrive are drawn at one go, and nothing is written', async () => {
  const { vault, host, seen } = await showingHealth(MONITOR_DELAYS);
  const texts = new Set();
  const observer = new MutationObserver(() => texts.add(textOf('.signoff-panel')));
  observer.observe(document.querySelector('.signoff-panel'), {
    subtree: true,
    childList: true,
    characterData: true,
  });
  for (let at = 0; at < 1000; at++) vault.write(`Synced/${at}.md`, 'Text');
  await host.settle();
  await shows('.signoff-panel', 'Minor findings1,000');
  await outlast(MONITOR_DELAYS);
  await outlast(MONITOR_DELAYS);
  observer.disconnect();
  expect(texts.size).toBeLessThanOrEqual(3);
  expect(seen.writes()).toEqual([]);
});

it('a scan that came before a log note was indexed is made again', async () => {
  const vault = makeVault({ 'Note.md': '' });
  await vault.person(applySetup);
  // The first snapshot would cause a scan as well.
  const { app } = await pluginOn(vault, {
    delays: { monitor: SHORT_DELAYS, recorder: { ...RECORDER_DELAYS, start: 1e6 } },
  });
  const [log] = vault.paths('Signoff/logs');
  await eventually(() => expect(app.metadataCache.resolvedLinks).toHaveProperty([log]));
  const links = app.metadataCache.resolvedLinks[log];
  delete app.metadataCache.resolvedLinks[log];
  await click('.signoff-tabs', 'Health');
  await shows('.signoff-panel', 'still indexing');
  await outlast(SHORT_DELAYS);

  app.metadataCache.resolvedLinks[log] = links;
  app.metadataCache.trigger('resolve', app.vault.getFileByPath(log));
  await eventually(() => expect(textOf('.signoff-panel')).not.toContain('still indexing'));
});

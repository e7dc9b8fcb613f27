// @vitest-environment jsdom
import { h } from 'preact';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { MemorySection } from '../../src/ui/dashboard/health/health-tab';
import { rememberSomething } from '../../src/ui/dialogs/memory-dialogs';
import { Scroller } from '../../src/ui/parts/list/scroller';
import { mount, UiContext, unmount } from '../../src/ui/ui-context';
import { HOT, LIVING, memoryVault } from '../core/assistant/memory/memory-vault';
import { click, closes, fill, pluginOn, shows, textOf } from '../support/plugin';

const STORES = '.stores';
const files = {
  [HOT]: '- 2026-02-01 (codex) Newer\n- 2026-01-01 (codex) Older\n',
  'Signoff/health/memory/desk0001.md':
    '---\nsignoff: memory\nsignoff_version: 1\n---\n\n- `hermes:memory`: 1100 of 2200 characters\n',
};

/** The section by itself, over the running plugin's desk. */
async function shown(setup = {}) {
  const { vault } = memoryVault({ files, policy: { hotMemoryCharacters: 60 }, ...setup });
  const load = vi.spyOn(UiContext.prototype, 'load');
  await pluginOn(vault, { userEnabled: false });
  const desk = load.mock.contexts.findLast((each) => each instanceof UiContext);
  load.mockRestore();
  const el = document.body.createDiv({ cls: 'stores' });
  mount(el, desk, h(Scroller, { class: '' }, h(MemorySection, {})));
  onTestFinished(() => (unmount(el), el.remove()));
  return { vault, desk };
}

describe('the memory in the plugin', () => {
  it('shows how full each store is, and promotes the entries that are ticked', async () => {
    const { vault } = await shown();
    await shows(STORES, 'Hot memory88%53 of 60 characters');
    expect(textOf(STORES)).toContain('hermes:memory50%');
    await click(STORES, 'Promote entries');
    await shows('.modal .signoff-choice', 'Older');
    await click('.modal', 'Older');
    await click('.modal', 'Promote 1 entry');
    await shows(STORES, '26 of 60');
    expect(vault.read(LIVING)).toBe('- 2026-01-01 (codex) Older\n');
  });

  it('does not ask the person to approve their own promotion', async () => {
    const { vault } = await shown({ routes: { memory: LIVING } });
    await click(STORES, 'Promote entries');
    await click('.modal', 'Older');
    await click('.modal', 'Promote 1 entry');
    await closes();
    expect(vault.read(HOT)).not.toContain('Older');
    expect(vault.read(LIVING)).toContain('Older');
  });

  it('shows where the text will go, also when its route is missing, and files it', async () => {
    const { vault, desk } = await shown({ routes: { troubleshooting: undefined } });
    rememberSomething(desk);
    await fill('.modal textarea', 'Port 8443');
    await fill('.modal select', 'fact');
    await shows('.modal', `Goes to ${LIVING}`);
    await fill('.modal select', 'error');
    await shows('.modal', 'Goes to Memory/Troubleshooting.md');
    await click('.modal', 'Remember');
    await closes();
    expect(vault.read('Memory/Troubleshooting.md')).toMatch(/^- \d{4}-\d\d-\d\d \(person\) Port 8443\n$/);
  });
});

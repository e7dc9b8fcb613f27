import { expect, vi } from 'vitest';
import manifest from '../../manifest.json';
import VaultSignoffPlugin from '../../src/main';
import { Recorder } from '../../src/obsidian/history/recorder';
import { VaultMonitor } from '../../src/obsidian/monitor/vault-monitor';
import { UiContext } from '../../src/ui/ui-context';
import { hostForTest } from '../host/fixture';
import { FolderDisk } from '../host/folder-disk';

export const eventually = (check) => vi.waitFor(check, { timeout: 15_000, interval: 20 });

export const textOf = (selector) => document.querySelector(selector)?.textContent ?? '';

export const shows = (selector, text) => eventually(() => expect(textOf(selector)).toContain(text));

/** Clicks the first enabled control inside `scope` whose label starts so, once there is one. */
export async function click(scope, label) {
  const control = await eventually(() => {
    const controls = [...document.querySelectorAll(`${scope} :is(button:enabled, .menu-item, label)`)];
    const found = controls.find((el) => (el.textContent || el.getAttribute('aria-label')).startsWith(label));
    if (!found) throw new Error(`No "${label}" in ${scope}: ${textOf(scope)}`);
    return found;
  });
  control.click();
}

export async function fill(selector, value) {
  const field = await eventually(() => {
    const found = document.querySelector(selector);
    expect(found).not.toBeNull();
    // A list's options may come later than the list.
    if (found.options) expect([...found.options].map((option) => option.value)).toContain(value);
    return found;
  });
  field.value = value;
  for (const type of ['input', 'change']) field.dispatchEvent(new Event(type));
  // Preact draws on the next turn, and the next click must see the value.
  await new Promise((resolve) => setTimeout(resolve));
}

export const closes = () => eventually(() => expect(document.querySelector('.modal')).toBeNull());

const partsByPlugin = new WeakMap();
const partOf = (host, Class) => partsByPlugin.get(host.plugin).find((part) => part instanceof Class);
export const monitorOf = (host) => partOf(host, VaultMonitor);
export const recorderOf = (host) => partOf(host, Recorder);
export const uiOf = (host) => partOf(host, UiContext);

/** The plugin's class, with `delays` going over its own. */
export function pluginWith(delays = {}) {
  return class extends VaultSignoffPlugin {
    delays = { ...this.delays, repeat: 0, ...delays };

    addChild(part) {
      partsByPlugin.set(this, [...(partsByPlugin.get(this) ?? []), part]);
      return super.addChild(part);
    }
  };
}

/** The plugin, just enabled, in a stand-in over a vault from `makeVault`. */
export async function pluginOn(vault, { userEnabled = true, delays = {}, ...options } = {}) {
  vault.setNow(new Date().toISOString());
  const host = await hostForTest({ disk: new FolderDisk(vault.root), ...options });
  await host.loadPlugin(pluginWith(delays), manifest, { userEnabled });
  return host;
}

import type * as Api from 'obsidian';
import { onTestFinished } from 'vitest';
import type { Events } from './events';
import { startHost, type Host, type HostOptions } from './index';
import { Plugin } from './obsidian';
import { TAbstractFile } from './vault/files';

export const MANIFEST: Api.PluginManifest = {
  id: 'tiny',
  name: 'Tiny',
  version: '1.0.0',
  minAppVersion: '1.13.0',
  description: 'Tries out the stand-in.',
  author: 'Tests',
};

/** Delays that no test waits out, so that nothing catches up until the test says so. */
export const HELD_BACK = { watcherDelay: 600_000, indexDelay: 600_000, saveDelay: 600_000 };

/** A host that is stopped when the current test ends. */
export async function hostForTest(options?: HostOptions): Promise<Host> {
  const host = await startHost(options);
  onTestFinished(() => host.stop());
  return host;
}

export function pluginThat(onload: (plugin: Plugin) => unknown) {
  return class extends Plugin {
    override onload(): unknown {
      return onload(this);
    }
  };
}

/** Collects events as lines such as `create Note.md`. */
export function record(source: Events, names: string[], lines: string[] = []): string[] {
  for (const name of names) {
    source.on(name, (file: unknown) =>
      lines.push(file instanceof TAbstractFile ? `${name} ${file.path}` : name),
    );
  }
  return lines;
}

export function press(key: string, init: KeyboardEventInit = {}): void {
  document.activeElement?.dispatchEvent(new KeyboardEvent('keydown', { key, bubbles: true, ...init }));
}

export function type(input: HTMLInputElement, text: string): void {
  input.value = text;
  input.dispatchEvent(new Event('input'));
}

export function textsOf(selector: string): string[] {
  return [...document.querySelectorAll(selector)].map((el) => el.textContent);
}

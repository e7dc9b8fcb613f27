import { moment, type App } from 'obsidian';
import { dayNamesWith } from '../core/text/day-names';
import type { Ports } from '../core/vault/ports';
import { isRandomId, randomId } from '../core/vault/random-id';
import { readCachedIndex } from './cached-index';
import { obsidianFiles } from './obsidian-files';

const DEVICE_KEY = 'vault-signoff-device';

export function obsidianPorts(app: App): Ports {
  return {
    files: obsidianFiles(app.vault),
    clock: { now: () => new Date() },
    ids: { next: randomId, device: () => deviceId(app) },
    dayNames: dayNamesWith(moment),
    index: () => readCachedIndex(app),
  };
}

/** In local storage, because the plugin's own data file is synced. */
function deviceId(app: App): string {
  const stored: unknown = app.loadLocalStorage(DEVICE_KEY);
  if (isRandomId(stored)) return stored;
  const id = randomId();
  app.saveLocalStorage(DEVICE_KEY, id);
  return id;
}

import { moment, Platform, type App } from 'obsidian';
import { isRandomId, randomId } from '../core/base/random-id';
import { dayNamesWith, type Ports } from '../core/vault/ports';
import { linkResolver, readCachedIndex } from './cached-index';
import { obsidianFiles } from './obsidian-files';
import { pacedCodec } from './paced-codec';
import { pacer, SLICE_SIZE } from './pacer';
import type { TextScan } from './text-scan';
import type { UnsavedEdits } from './unsaved-edits';

const DEVICE_KEY = 'vault-signoff-device';

export function obsidianPorts(app: App, unsaved: UnsavedEdits, secrets: TextScan): Ports {
  const pace = pacer();
  return {
    vaultName: app.vault.getName(),
    files: obsidianFiles(app, (path) => unsaved.save(path)),
    codec: pacedCodec(pace),
    isPhone: Platform.isMobile,
    clock: { now: () => new Date() },
    ids: { next: randomId, device: () => deviceId(app) },
    dayNames: dayNamesWith(moment, () => Promise.resolve(moment)),
    index: (progress) => readCachedIndex(app, secrets, progress),
    resolveLink: linkResolver(app),
    progress: pace,
    pace,
    sliceSize: SLICE_SIZE,
  };
}

/** Returns this device's id. It is kept in local storage, because the plugin's own data file is synced. */
function deviceId(app: App): string {
  const stored: unknown = app.loadLocalStorage(DEVICE_KEY);
  if (isRandomId(stored)) return stored;
  const id = randomId();
  app.saveLocalStorage(DEVICE_KEY, id);
  return id;
}

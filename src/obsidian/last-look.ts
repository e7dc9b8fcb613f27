import type { App } from 'obsidian';
import { lookSchema, type Look } from '../core/app/health/new-findings';

const KEY = 'vault-signoff-health-look';

/** Gives what the person last saw in the Health tab on this device. */
export function loadLastLook(app: App): Look | undefined {
  return lookSchema.safeParse(app.loadLocalStorage(KEY)).data;
}

export function saveLastLook(app: App, look: Look): void {
  app.saveLocalStorage(KEY, look);
}

import type { VaultFiles } from './ports';

/** Saves a file in the hidden folder. That folder keeps itself out of Git, so no stash or checkout touches it. */
export async function saveHidden(files: VaultFiles, path: string, text: string): Promise<void> {
  await files.createHidden('.gitignore', '*\n');
  await files.createHidden(path, text);
}

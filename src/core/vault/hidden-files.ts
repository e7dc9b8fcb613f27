import { decodeText, encodeText } from '../base/text/decode';
import { PART, type VaultFiles } from './ports';

/** Keeps the hidden folder out of Git, so that no stash or checkout touches it. It is the first file to be written there. */
export const GITIGNORE = '.gitignore';

export function makeHiddenFolder(files: VaultFiles): Promise<void> {
  return files.createHidden(GITIGNORE, encodeText('*\n'));
}

export async function saveHidden(
  files: VaultFiles,
  path: string,
  content: string | Uint8Array,
): Promise<void> {
  await makeHiddenFolder(files);
  await files.createHidden(path, typeof content === 'string' ? encodeText(content) : content);
}

export async function readHiddenText(files: VaultFiles, path: string): Promise<string | null> {
  const bytes = await files.readHidden(path);
  return bytes && decodeText(bytes);
}

/** Lists the files that were written whole. */
export async function listHidden(files: VaultFiles, folder: string): Promise<string[]> {
  return (await files.listHidden(folder)).filter((name) => !name.endsWith(PART));
}

import { statSync } from 'node:fs';
import { phraseOf } from '../../src/core/base/errors';
import { compareText, nameOf } from '../../src/core/base/vault/paths';
import { DOCUMENTATION } from '../../src/core/records/read-drops';
import { en } from '../../src/locales/en';
import { diskPath } from '../node/disk-path';
import { walk } from '../node/walk';
import { readFileOption } from './read-input';

/** The named files, and the `.json` and `.md` files below the named folders. One that cannot be read stops no other. */
export async function readHandoffFiles(paths: readonly string[]) {
  const files: { fileName: string; fileText: string; isNamed: boolean }[] = [];
  const problems: { path: string; message: string }[] = [];
  const attempt = (path: string, work: () => Promise<unknown>) =>
    work().catch((error: unknown) => problems.push({ path, message: phraseOf(error)(en) }));
  const read = (path: string, isNamed: boolean) =>
    attempt(path, async () => files.push({ ...(await readFileOption(path)), isNamed }));

  for (const path of paths) {
    await attempt(path, async () => {
      if (!statSync(path, { throwIfNoEntry: false })?.isDirectory()) return read(path, true);
      const found = walk(path, '').files.filter(
        (file) => /\.(?:json|md)$/i.test(file) && !DOCUMENTATION.test(nameOf(file)),
      );
      for (const file of found.sort(compareText)) await read(diskPath(path, file), false);
      return undefined;
    });
  }
  return { files, problems };
}

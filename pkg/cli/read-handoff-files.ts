import { statSync } from 'node:fs';
import { resolve } from 'node:path';
import { phraseOf } from '../../src/core/base/errors';
import { compareText, nameOf } from '../../src/core/base/paths';
import { DOCUMENTATION } from '../../src/core/records/drops/read-drops';
import { en } from '../../src/locales/en';
import { diskPath } from '../node/disk-path';
import { walk } from '../node/walk';
import { readFileOption } from './read-input';
import type { Terminal } from './terminal';

/** The named files, and the `.json` and `.md` files below the named folders. One that cannot be read stops no other. */
export async function readHandoffFiles(terminal: Terminal, paths: readonly string[]) {
  const files: { fileName: string; fileText: string; isNamed: boolean }[] = [];
  const problems: { path: string; message: string }[] = [];
  const attempt = (path: string, work: () => Promise<unknown>) =>
    work().catch((error: unknown) => problems.push({ path, message: phraseOf(error)(en) }));
  const read = (path: string, isNamed: boolean) =>
    attempt(path, async () => files.push({ ...(await readFileOption(terminal, path)), isNamed }));

  for (const path of paths) {
    await attempt(path, async () => {
      const place = resolve(terminal.cwd(), path);
      if (!statSync(place, { throwIfNoEntry: false })?.isDirectory()) return read(path, true);
      const found = walk(place, '').files.filter(
        (file) => /\.(?:json|md)$/i.test(file) && !DOCUMENTATION.test(nameOf(file)),
      );
      for (const file of found.sort(compareText)) await read(diskPath(place, file), false);
      return undefined;
    });
  }
  return { files, problems };
}

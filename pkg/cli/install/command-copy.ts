import { cpSync, existsSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { randomId } from '../../../src/core/base/random-id';

/** Whether two folders hold the same build. */
export function isSameCommand(folder: string, other: string): boolean {
  try {
    const bundles = readdirSync(join(folder, 'lib')).filter((name) => name.endsWith('.js'));
    return ['signoff.js', ...bundles.map((name) => join('lib', name))].every((name) =>
      readFileSync(join(folder, name)).equals(readFileSync(join(other, name))),
    );
  } catch {
    return false;
  }
}

/** By way of a draft, so that no hook starts from half a copy. */
export function copyCommand(from: string, to: string): void {
  const draft = `${to}-${randomId()}`;
  const older = `${draft}-older`;
  try {
    for (const name of ['lib', 'signoff.js'])
      cpSync(join(from, name), join(draft, name), { recursive: true, dereference: true });
    // Or a package.json in the home folder could make Node take it for an ES module.
    writeFileSync(join(draft, 'package.json'), '{ "type": "commonjs" }\n');
    if (existsSync(to)) renameSync(to, older);
    renameSync(draft, to);
  } finally {
    if (existsSync(older) && !existsSync(to)) renameSync(older, to);
    for (const folder of [draft, older]) rmSync(folder, { recursive: true, force: true });
  }
}

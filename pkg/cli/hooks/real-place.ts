import { readlinkSync, realpathSync } from 'node:fs';
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from 'node:path';
import { orNothing } from '../../node/or-nothing';

const MAX_LINKS = 40;

/** Where a write to `file` would land. Neither it nor the target of a symlink need exist yet. */
export function realPlace(file: string, links = 0): string {
  const real = orNothing(() => realpathSync.native(file));
  if (real !== undefined || file === dirname(file)) return real ?? file;
  const folder = realPlace(dirname(file), links);
  const target = links < MAX_LINKS ? orNothing(() => readlinkSync(file)) : undefined;
  return target === undefined ? join(folder, basename(file)) : realPlace(resolve(folder, target), links + 1);
}

/** The vault path of a real place; undefined outside the vault. */
export function pathIn(root: string, place: string): string | undefined {
  const path = relative(root, place);
  return path.split(sep)[0] === '..' || isAbsolute(path) ? undefined : path.split(sep).join('/');
}

/** The vault path by which `file` is named, whatever symlinks lie below the point where it enters the vault. */
export function nameIn(root: string, file: string): string | undefined {
  const above = file === dirname(file) ? undefined : nameIn(root, dirname(file));
  if (above === undefined) return pathIn(root, realPlace(file));
  return above === '' ? basename(file) : `${above}/${basename(file)}`;
}

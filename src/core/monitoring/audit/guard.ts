import { jsonHash } from '../../base/hash';
import { isHidden, isMarkdown } from '../../base/paths';
import { isCanvas } from '../../markdown/canvas';
import { isControlFile, routeOf } from '../../vault/config/rights';
import { isInSystemFolder } from '../../vault/config/system-folders';
import { isNamedAsConflict } from '../../vault/conflict-names';
import type { Context } from '../../vault/context';
import { ABSENT, onlyAddsTo, shortHash, versionOf, type Version } from './version';

/** The rules that the audit holds a file to, from the loosest to the strictest. */
export const GUARDS = ['append', 'create', 'none', 'control'] as const;
export type Guard = (typeof GUARDS)[number];

/** A file as it is now. */
export interface CurrentFile extends Version {
  /** Null when there is no such file, and absent when it was not read. */
  readonly text?: string | null;
}

export function isText(path: string): boolean {
  return isMarkdown(path) || isCanvas(path) || isMapFile(path);
}

export function guardOf(context: Context, path: string): Guard | undefined {
  const { control } = context;
  // A map must not take itself out of the audit by excluding its folder.
  if (path === control.mapPath && !isHidden(path)) return 'control';
  if (!isText(path)) return undefined;
  const write = isControlFile(control, path) ? 'control' : routeOf(context, path)?.write;
  const guard = GUARDS.find((each) => each === write && (each === 'control' || !isMapFile(path)));
  return guard && isAudited(context, path) ? guard : undefined;
}

/**
 * Whether the audit looks at a path. A conflict copy is left out: a sync service made it, and another rule reports it.
 */
export function isAudited({ control }: Context, path: string): boolean {
  return !control.isIgnored(path) && !isInSystemFolder(control.folders, path) && !isNamedAsConflict(path);
}

/** Whether a protected file is a route map, which is the only JSON that is protected. */
export function isMapFile(path: string): boolean {
  return /\.json[c5]?$/i.test(path);
}

export function looserOf(a: Guard, b: Guard): Guard {
  return GUARDS.indexOf(a) <= GUARDS.indexOf(b) ? a : b;
}

/** Returns a hash that changes whenever the results of `guardOf` may change. */
export function rulesKey({ control: { routes, exclude, mapPath, obsidian } }: Context): string {
  return shortHash(jsonHash([routes, exclude, mapPath, obsidian.ignoreFilters, obsidian.dailyFormat]));
}

export async function readNow(
  { files }: Context,
  path: string,
  guard: Guard | undefined,
): Promise<CurrentFile> {
  const text = await files.read(path);
  return { ...versionOf(text, guard === 'append'), text };
}

/** Whether anyone may make this change without asking. */
export function isAllowed(guard: Guard, old: Version, now: CurrentFile): boolean {
  if (old.hash === now.hash || (old.gist !== undefined && old.gist === now.gist)) return true;
  if (old.hash === ABSENT) return guard === 'append' || guard === 'create';
  if (guard !== 'append' || typeof now.text !== 'string') return false;
  // Without sections the file was under another rule then, so there is nothing to compare.
  return old.sections === undefined || onlyAddsTo(old.sections, now.text);
}

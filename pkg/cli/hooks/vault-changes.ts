import { existsSync, readlinkSync, realpathSync, statSync } from 'node:fs';
import { basename, dirname, isAbsolute, join, normalize, relative, resolve, sep } from 'node:path';
import type { ToolChange } from '../../../src/core/app/hooks/check-tool-change';
import type { FileEdit } from '../../../src/core/app/hooks/file-edit';
import type { ToolStep } from '../../../src/core/app/hooks/read-tool-patch';
import { isHidden } from '../../../src/core/base/paths';
import { decodeText } from '../../../src/core/base/text/decode';
import { isInstructionFile } from '../../../src/core/vault/config/instruction-files';
import { orNothing } from '../../node/file-errors';
import { readWhole, TooLargeError } from '../../node/read-whole';
import { homeFolder } from '../../node/user-folders';
import type { Hook } from './hook';

/**
 * The dot folders in which writes are checked: Obsidian's settings, plugins and trash. Snippets and themes run no code.
 */
const GUARDED = /^\.(?:trash\/|obsidian\/(?!snippets\/|themes\/))/i;

export interface VaultChange extends ToolChange {
  /** Set when it is only a guess that the relative path, given here, means this file. */
  readonly guessedFrom?: string;
  /** The path was relative to a folder that the agent may have left. */
  readonly isUnsure?: boolean;
}

/** Undefined unless `folder` is given and is a folder. */
export function realVault(folder: string | undefined): string | undefined {
  return orNothing(() =>
    folder && statSync(folder).isDirectory() ? realpathSync.native(folder) : undefined,
  );
}

/** The steps of a tool call that reach the vault, gathered by file. */
export function vaultChanges(hook: Hook, steps: readonly ToolStep[]): VaultChange[] {
  const changes = new Map<string, VaultChange>();
  for (const { file, edit } of steps) {
    const place = (edit.kind === 'replace' ? searchedPlaceOf(hook, file) : undefined) ?? placeOf(hook, file);
    if (!place) continue;
    const earlier = changes.get(place.path);
    const edits = [...(earlier?.edits ?? []), edit.kind === 'arrive' ? copyOf(hook, edit.from) : edit];
    changes.set(place.path, { ...place, ...earlier, edits });
  }
  return [...changes.values()];
}

function placeOf(hook: Hook, file: string): Omit<VaultChange, 'edits'> | undefined {
  const { root, protocol } = hook;
  const absolute = absoluteOf(hook, file);
  const [path, alias] = [pathIn(root, realTarget(absolute)), nameIn(root, absolute)].filter(isChecked);
  // Such a client resolves a relative path from its task's folder, but reports only the folder of its process.
  const isUnsure = protocol.workingFolderVariable !== undefined && !isAbsolute(withHome(hook.env, file));
  if (path !== undefined) return { path, alias: alias === path ? undefined : alias, isUnsure };
  return isUnsure ? guessedPlaceOf(root, file) : undefined;
}

/** For a file that the tool will search for, where the search could reach the vault. */
function searchedPlaceOf(hook: Hook, file: string): Omit<VaultChange, 'edits'> | undefined {
  const { root, protocol } = hook;
  if (!protocol.searchesForFiles || isAbsolute(file) || existsSync(absoluteOf(hook, file))) return undefined;
  const folder = realTarget(workingFolderOf(hook));
  const isInReach = pathIn(folder, root) !== undefined || nameIn(root, folder) !== undefined;
  // From elsewhere it is searched only if the person has added it to the workspace, which the event does not say.
  return isInReach ? { path: file, guessedFrom: file } : guessedPlaceOf(root, file);
}

/**
 * If the path could mean a note, the agent is asked for an absolute one. That costs one call; a wrong guess could cost a
 * note.
 */
function guessedPlaceOf(root: string, file: string): Omit<VaultChange, 'edits'> | undefined {
  const names = normalize(file).split(sep);
  const isLikely = isChecked(names.join('/')) && existsSync(join(root, names[0] ?? ''));
  return isLikely ? { path: names.join('/'), guessedFrom: file } : undefined;
}

/**
 * Hidden folders such as `.git` and `.claude` are left to the client's own permissions, apart from instruction files.
 */
function isChecked(path: string | undefined): boolean {
  return path !== undefined && (!isHidden(path) || GUARDED.test(path) || isInstructionFile(path));
}

export function workingFolderOf({ protocol, payload, env }: Hook): string {
  const variable = protocol.workingFolderVariable;
  const configured = variable ? withHome(env, env[variable] ?? '') : '';
  return isAbsolute(configured) ? configured : payload.cwd;
}

function absoluteOf(hook: Hook, file: string): string {
  const folder = workingFolderOf(hook);
  return resolve(folder, withDrive(withHome(hook.env, hook.protocol.correctedPath?.(file, folder) ?? file)));
}

/** An agent whose shell is Git Bash may name `C:/Notes` as `/c/Notes`, which Node would look for in `C:/c`. */
export function withDrive(file: string, platform = process.platform): string {
  return platform === 'win32' ? file.replace(/^\/([a-z])\//i, '$1:/') : file;
}

function withHome(env: Hook['env'], file: string): string {
  return /^~(?:[\\/]|$)/.test(file) ? homeFolder(env) + file.slice(1) : file;
}

function copyOf(hook: Hook, file: string): FileEdit {
  try {
    return { kind: 'write', text: decodeText(readWhole(absoluteOf(hook, file))) };
  } catch (error) {
    if (error instanceof TooLargeError) throw new TooLargeError(file);
    return { kind: 'write', text: '' };
  }
}

const MAX_LINKS = 40;

/** Where a write to `file` would land. Neither it nor the target of a symlink need exist yet. */
function realTarget(file: string, links = 0): string {
  const real = orNothing(() => realpathSync.native(file));
  if (real !== undefined || file === dirname(file)) return real ?? file;
  const folder = realTarget(dirname(file), links);
  const target = links < MAX_LINKS ? orNothing(() => readlinkSync(file)) : undefined;
  return target === undefined ? join(folder, basename(file)) : realTarget(resolve(folder, target), links + 1);
}

/** The vault path of an absolute path whose links are resolved. Undefined outside the vault. */
function pathIn(root: string, place: string): string | undefined {
  const path = relative(root, place);
  return path.split(sep)[0] === '..' || isAbsolute(path) ? undefined : path.split(sep).join('/');
}

/** The vault path of `file` as it is spelled: links are followed until the vault is reached, and not inside it. */
export function nameIn(root: string, file: string): string | undefined {
  const above = file === dirname(file) ? undefined : nameIn(root, dirname(file));
  if (above === undefined) return pathIn(root, realTarget(file));
  return above === '' ? basename(file) : `${above}/${basename(file)}`;
}

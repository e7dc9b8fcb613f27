import { cpSync, existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { randomId } from '../../../src/core/base/random-id';
import { removeWhenFree, renameWhenFree } from '../../node/in-use';
import { folderFrom, isInside, joinOn, pathsOf, programsOnPath, type UserMachine } from '../clients/machine';

/** The absolute paths by which clients start the command. Clients have their own PATH, and cannot run a `.cmd` shim. */
export interface Launcher {
  readonly node: string;
  readonly script: string;
  /** Set when the running command is in a temporary folder: that folder. `script` is then in a lasting copy of it. */
  readonly copyOf?: string;
  /** Node was found only in temporary folders. */
  readonly isNodeTemporary: boolean;
}

/** The caches of npx, pnpm, yarn and bun, pnpm's folders by version, and fnm's links by shell. */
const TEMPORARY_FOLDERS =
  /[\\/](?:_npx|dlx(?:-[^\\/]*)?|bunx-[^\\/]*|\.pnpm|fnm_multishells|\.cache|Library[\\/]Caches)[\\/]/;

export function launcherOn(machine: UserMachine): Launcher {
  const nodes = [machine.node, ...programsOnPath(machine, 'node')].filter(
    (file) => !/\.(?:cmd|bat)$/i.test(file),
  );
  const lasting = nodes
    .map((file) => versionless(machine, machine.realPath(file)))
    .find((file) => !isTemporary(machine, file));
  const node = { node: lasting ?? machine.node, isNodeTemporary: lasting === undefined };
  const script = machine.realPath(machine.script);
  const copy = joinOn(machine, copyFolder(machine), 'signoff.js');
  if (!isTemporary(machine, script) && script !== machine.realPath(copy)) return { ...node, script };
  return { ...node, script: copy, copyOf: pathsOf(machine).dirname(script) };
}

/** It has no version in its name, since Codex and Hermes trust a hook by its exact command. */
function copyFolder(machine: UserMachine): string {
  const data =
    machine.platform === 'win32'
      ? folderFrom(machine, 'LOCALAPPDATA', 'AppData', 'Local')
      : folderFrom(machine, 'XDG_DATA_HOME', '.local', 'share');
  return joinOn(machine, data, 'vault-signoff', 'command');
}

function isTemporary(machine: UserMachine, path: string): boolean {
  const temporary = [machine.realPath(machine.temp), '/tmp', '/var/tmp', '/private/tmp'];
  return TEMPORARY_FOLDERS.test(path) || temporary.some((folder) => isInside(machine, path, folder));
}

/** Homebrew and snap delete a version's folder on upgrade, and keep a link to the current one. */
function versionless(machine: UserMachine, node: string): string {
  const link = node
    .replace(/\/Cellar\/([^/]+)\/[^/]+\//, '/opt/$1/')
    .replace(/^(\/snap\/[^/]+)\/\d+\//, '$1/current/');
  return machine.exists(link) ? link : node;
}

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

/** Copies to a temporary folder and renames that, so that no hook starts from half a copy. */
export function copyCommand(from: string, to: string): void {
  const temporary = `${to}-${randomId()}`;
  const older = `${temporary}-older`;
  try {
    for (const name of ['lib', 'signoff.js'])
      cpSync(join(from, name), join(temporary, name), { recursive: true, dereference: true });
    // Without this, a package.json in the home folder could make Node load the copy as an ES module.
    writeFileSync(join(temporary, 'package.json'), '{ "type": "commonjs" }\n');
    if (existsSync(to)) renameWhenFree(to, older);
    renameWhenFree(temporary, to);
  } finally {
    if (existsSync(older) && !existsSync(to)) renameWhenFree(older, to);
    for (const folder of [temporary, older]) removeWhenFree(folder, { recursive: true });
  }
}

import { folderFrom, isInside, joinOn, pathsOf, programsOnPath, type Machine } from '../clients/machine';

/** How clients start the command. They have their own PATH, and cannot run a `.cmd` shim. */
export interface Launcher {
  readonly node: string;
  readonly script: string;
  /** Set when `script` is in install's copy of the command: the folder that is running. */
  readonly copyOf?: string;
  /** No node was found in a place that lasts. */
  readonly isNodeFleeting: boolean;
}

/** The caches of npx, pnpm, yarn and bun, pnpm's folders by version, and fnm's links by shell. */
const FLEETING =
  /[\\/](?:_npx|dlx(?:-[^\\/]*)?|bunx-[^\\/]*|\.pnpm|fnm_multishells|\.cache|Library[\\/]Caches)[\\/]/;

export function launcherOn(machine: Machine): Launcher {
  const nodes = [machine.node, ...programsOnPath(machine, 'node')].filter(
    (file) => !/\.(?:cmd|bat)$/i.test(file),
  );
  const lasting = nodes
    .map((file) => versionless(machine, machine.realPath(file)))
    .find((file) => !isFleeting(machine, file));
  const node = { node: lasting ?? machine.node, isNodeFleeting: lasting === undefined };
  const script = machine.realPath(machine.script);
  const copy = joinOn(machine, copyFolder(machine), 'signoff.js');
  if (!isFleeting(machine, script) && script !== machine.realPath(copy)) return { ...node, script };
  return { ...node, script: copy, copyOf: pathsOf(machine).dirname(script) };
}

/** It has no version in its name, since Codex and Hermes trust a hook by its exact command. */
function copyFolder(machine: Machine): string {
  const data =
    machine.platform === 'win32'
      ? folderFrom(machine, 'LOCALAPPDATA', 'AppData', 'Local')
      : folderFrom(machine, 'XDG_DATA_HOME', '.local', 'share');
  return joinOn(machine, data, 'vault-signoff', 'command');
}

function isFleeting(machine: Machine, path: string): boolean {
  const temporary = [machine.realPath(machine.temp), '/tmp', '/var/tmp', '/private/tmp'];
  return FLEETING.test(path) || temporary.some((folder) => isInside(machine, path, folder));
}

/** Homebrew and snap delete a version's folder on upgrade, and keep a link to the current one. */
function versionless(machine: Machine, node: string): string {
  const link = node
    .replace(/\/Cellar\/([^/]+)\/[^/]+\//, '/opt/$1/')
    .replace(/^(\/snap\/[^/]+)\/\d+\//, '$1/current/');
  return machine.exists(link) ? link : node;
}

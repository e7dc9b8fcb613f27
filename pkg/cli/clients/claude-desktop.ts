import { commandAndArgs, type ClientKind } from './client';
import { folderFrom, joinOn, type UserMachine } from './machine';

export const claudeDesktop: ClientKind = {
  name: 'claude-desktop',
  find(machine) {
    const home = homeOf(machine);
    return [
      {
        markerPaths: [home],
        servers: [{ file: joinOn(machine, home, 'claude_desktop_config.json'), keys: ['mcpServers'] }],
        serverEntry: commandAndArgs,
      },
    ];
  },
};

function homeOf(machine: UserMachine): string {
  if (machine.platform === 'darwin')
    return joinOn(machine, machine.home, 'Library/Application Support/Claude');
  if (machine.platform !== 'win32')
    return joinOn(machine, folderFrom(machine, 'XDG_CONFIG_HOME', '.config'), 'Claude');
  // The MSIX package has a Roaming folder of its own, and silently ignores a config in the usual one.
  const packages = joinOn(machine, folderFrom(machine, 'LOCALAPPDATA', 'AppData', 'Local'), 'Packages');
  const packaged = machine.list(packages).find((name) => name.startsWith('Claude_'));
  return packaged
    ? joinOn(machine, packages, packaged, 'LocalCache', 'Roaming', 'Claude')
    : joinOn(machine, folderFrom(machine, 'APPDATA', 'AppData', 'Roaming'), 'Claude');
}

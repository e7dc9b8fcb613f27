import { commandAndArgs, type ClientKind } from './client';
import { joinOn } from './machine';

export const cursor: ClientKind = {
  name: 'cursor',
  find(machine) {
    const home = joinOn(machine, machine.home, '.cursor');
    return [
      {
        program: 'cursor',
        markerPaths: [home],
        servers: [{ file: joinOn(machine, home, 'mcp.json'), keys: ['mcpServers'] }],
        serverEntry: commandAndArgs,
        skills: joinOn(machine, home, 'skills'),
        instructionsFix: () => undefined,
      },
    ];
  },
};

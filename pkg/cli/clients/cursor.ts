import { commandAndArgs, type FindClients } from './client';
import { joinOn } from './machine';

export const cursor: FindClients = (machine) => {
  const home = joinOn(machine, machine.home, '.cursor');
  return [
    {
      name: 'cursor',
      title: 'Cursor',
      program: 'cursor',
      markerPaths: [home],
      servers: [{ file: joinOn(machine, home, 'mcp.json'), keys: ['mcpServers'] }],
      serverEntry: commandAndArgs,
      skills: joinOn(machine, home, 'skills'),
      instructionsFix: () => undefined,
    },
  ];
};

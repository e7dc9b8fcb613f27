import { addJobCommands } from '../commands/job';
import { addLogCommands } from '../commands/log';
import { addRouteCommand } from '../commands/route';
import { addWriteCommands } from '../commands/write';
import { runProgram } from '../program/program';

/** The commands that agents call many times in one task. `SHORT_COMMANDS` in `signoff.ts` lists their names. */
export function shortMain(): Promise<void> {
  return runProgram(process, [addRouteCommand, addWriteCommands, addLogCommands, addJobCommands]);
}

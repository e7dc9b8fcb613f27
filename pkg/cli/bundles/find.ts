import { findCommands } from '../commands/find';
import { FIND_RUNS } from '../commands/find-runs';
import { runProgram } from '../program/program';
import type { Terminal } from '../terminal';

/** `search`, `read` and `ls`. `FIND_COMMANDS` in `signoff.ts` lists their names. */
export function findMain(terminal: Terminal): Promise<void> {
  return runProgram(terminal, findCommands(FIND_RUNS));
}

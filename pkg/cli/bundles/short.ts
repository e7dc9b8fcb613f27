import { jobCommand } from '../commands/job';
import { logCommand } from '../commands/log';
import { routeCommand } from '../commands/route';
import { archiveCommand, writeCommand } from '../commands/write';
import { runProgram } from '../program/program';

/** The commands that agents call many times in one task. `SHORT_COMMANDS` in `signoff.ts` lists their names. */
export function shortMain(): Promise<void> {
  return runProgram(process, [routeCommand, writeCommand, archiveCommand, logCommand, jobCommand]);
}

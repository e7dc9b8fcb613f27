import { runProgram } from '../program/program';
import type { Terminal } from '../terminal';
import { addAuditCommand } from './audit';
import { addDailyCommands } from './daily';
import { addDecisionCommands, addRelayCommand, addReviewCommand } from './decide';
import { addEntryPointCommands } from './entry-points';
import { addFindCommands } from './find';
import { addGateCommand } from './gate';
import { addHandoffCommands } from './handoff';
import { addHealthCommands } from './health';
import { addInitCommand } from './init';
import { addInstallCommands } from './install';
import { addIntakeCommand } from './intake';
import { addJobCommands } from './job';
import { addLogCommands } from './log';
import { addMemoryCommands } from './memory';
import { addContextCommand, addStatusCommand } from './overview';
import { addPauseCommands } from './pause';
import { addProposalCommands } from './proposal';
import { addRouteCommand } from './route';
import { addRunCommands } from './run';
import { addScheduleCommands } from './schedule';
import { addSchemaCommand } from './schema';
import { addTidyCommand } from './tidy';
import { addUndoCommand } from './undo';
import { addWriteCommands } from './write';

/** In the order of the help. */
export const ALL_COMMANDS = [
  addInitCommand,
  addContextCommand,
  addStatusCommand,
  addRouteCommand,
  addFindCommands,
  addWriteCommands,
  addProposalCommands,
  addUndoCommand,
  addTidyCommand,
  addJobCommands,
  addHandoffCommands,
  addGateCommand,
  addSchemaCommand,
  addIntakeCommand,
  addDecisionCommands,
  addReviewCommand,
  addRelayCommand,
  addPauseCommands,
  addScheduleCommands,
  addRunCommands,
  addAuditCommand,
  addDailyCommands,
  addMemoryCommands,
  addLogCommands,
  addHealthCommands,
  addInstallCommands,
  addEntryPointCommands,
];

export function runCommand(terminal: Terminal): Promise<void> {
  return runProgram(terminal, ALL_COMMANDS);
}

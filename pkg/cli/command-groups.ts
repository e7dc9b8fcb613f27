import { addAuditCommand } from './commands/audit';
import { addContextCommand } from './commands/context';
import { addDailyCommands } from './commands/daily';
import { addDecisionCommands } from './commands/decide';
import { addDoorCommands } from './commands/doors';
import { addFindCommands } from './commands/find';
import { addGateCommand } from './commands/gate';
import { addHandoffCommands } from './commands/handoff';
import { addHealthCommands } from './commands/health';
import { addInitCommand } from './commands/init';
import { addInstallCommands } from './commands/install';
import { addIntakeCommand } from './commands/intake';
import { addJobCommands } from './commands/job';
import { addLogCommands } from './commands/log';
import { addMemoryCommands } from './commands/memory';
import { addPauseCommands } from './commands/pause';
import { addProposalCommands } from './commands/proposal';
import { addRelayCommand } from './commands/relay';
import { addReviewCommand } from './commands/review';
import { addRouteCommand } from './commands/route';
import { addRunCommands } from './commands/run';
import { addScheduleCommands } from './commands/schedule';
import { addSchemaCommand } from './commands/schema';
import { addStatusCommand } from './commands/status';
import { addTidyCommand } from './commands/tidy';
import { addUndoCommand } from './commands/undo';
import { addWriteCommands } from './commands/write';
import { runProgram } from './run-command';
import type { Terminal } from './terminal';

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
  addDoorCommands,
];

export function runCommand(terminal: Terminal): Promise<void> {
  return runProgram(terminal, ALL_COMMANDS);
}

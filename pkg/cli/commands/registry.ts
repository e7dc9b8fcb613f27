import { runProgram } from '../program/program';
import type { Terminal } from '../terminal';
import { auditCommand } from './audit';
import { briefCommand, dailyCommand } from './daily';
import { approveCommand, deferCommand, rejectCommand, relayCommand, reviewCommand } from './decide';
import { FIND_COMMANDS, hookCommand, mcpCommand } from './entry-points';
import { gateCommand } from './gate';
import { handoffCommand } from './handoff';
import { healthCommand, linksCommand } from './health';
import {
  changesCommand,
  diffCommand,
  forgetCommand,
  historyCommand,
  restoreCommand,
  snapshotCommand,
} from './history';
import { initCommand } from './init';
import { doctorCommand, installCommand, uninstallCommand } from './install';
import { intakeCommand } from './intake';
import { jobCommand } from './job';
import { keepCommand } from './keep';
import { logCommand } from './log';
import { memoryCommand, rememberCommand, seenCommand } from './memory';
import { contextCommand, statusCommand } from './overview';
import { pauseCommand, resumeCommand } from './pause';
import { proposalCommand } from './proposal';
import { routeCommand } from './route';
import { runsCommand } from './run';
import { scheduleCommand } from './schedule';
import { schemaCommand } from './schema';
import { tidyCommand } from './tidy';
import { undoCommand } from './undo';
import { archiveCommand, moveCommand, writeCommand } from './write';

/** In the order of the help. */
export const ALL_COMMANDS = [
  initCommand,
  contextCommand,
  statusCommand,
  routeCommand,
  ...FIND_COMMANDS,
  writeCommand,
  moveCommand,
  archiveCommand,
  proposalCommand,
  changesCommand,
  diffCommand,
  undoCommand,
  historyCommand,
  restoreCommand,
  snapshotCommand,
  keepCommand,
  forgetCommand,
  tidyCommand,
  jobCommand,
  handoffCommand,
  gateCommand,
  schemaCommand,
  intakeCommand,
  approveCommand,
  rejectCommand,
  deferCommand,
  reviewCommand,
  relayCommand,
  pauseCommand,
  resumeCommand,
  scheduleCommand,
  runsCommand,
  auditCommand,
  dailyCommand,
  briefCommand,
  rememberCommand,
  memoryCommand,
  seenCommand,
  logCommand,
  healthCommand,
  linksCommand,
  installCommand,
  uninstallCommand,
  doctorCommand,
  mcpCommand,
  hookCommand,
];

export function runCommand(terminal: Terminal): Promise<void> {
  return runProgram(terminal, ALL_COMMANDS);
}

import type { CommandDefinition } from '../program/define-command';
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

/** In the order of the help, the everyday ones first. */
const GROUPS: Record<string, readonly CommandDefinition[]> = {
  'See what changed, and take it back': [
    statusCommand,
    changesCommand,
    diffCommand,
    undoCommand,
    keepCommand,
    historyCommand,
    restoreCommand,
  ],
  Decide: [reviewCommand, approveCommand, rejectCommand, deferCommand, pauseCommand, resumeCommand],
  'Set up': [initCommand, installCommand, doctorCommand, uninstallCommand],
  'Read and write notes, as an agent': [
    contextCommand,
    ...FIND_COMMANDS,
    writeCommand,
    moveCommand,
    archiveCommand,
    routeCommand,
    proposalCommand,
  ],
  'Daily notes and memory': [dailyCommand, briefCommand, rememberCommand, memoryCommand, seenCommand],
  'Jobs, handoffs and schedules': [
    jobCommand,
    handoffCommand,
    gateCommand,
    scheduleCommand,
    runsCommand,
    intakeCommand,
    relayCommand,
  ],
  Upkeep: [
    healthCommand,
    logCommand,
    auditCommand,
    linksCommand,
    snapshotCommand,
    forgetCommand,
    tidyCommand,
  ],
  'For programs': [mcpCommand, hookCommand, schemaCommand],
};

export const ALL_COMMANDS = Object.entries(GROUPS).flatMap(([heading, commands]) =>
  commands.map(
    (add): CommandDefinition =>
      (parent, call) =>
        add(parent.commandsGroup(`${heading}:`), call),
  ),
);

export function runCommand(terminal: Terminal): Promise<void> {
  return runProgram(terminal, ALL_COMMANDS);
}

import type { Command } from 'commander';

interface CommandGroup {
  readonly names: readonly string[];
  readonly load: () => Promise<(program: Command) => void>;
}

/** In the order of the help. Imported late, so that a call builds no schemas or options of other commands. */
const GROUPS: readonly CommandGroup[] = [
  { names: ['init'], load: async () => (await import('./commands/init')).addInitCommand },
  { names: ['context'], load: async () => (await import('./commands/context')).addContextCommand },
  { names: ['status'], load: async () => (await import('./commands/status')).addStatusCommand },
  { names: ['route'], load: async () => (await import('./commands/route')).addRouteCommand },
  { names: ['search', 'read', 'ls'], load: async () => (await import('./commands/find')).addFindCommands },
  { names: ['write', 'archive'], load: async () => (await import('./commands/write')).addWriteCommands },
  { names: ['proposal'], load: async () => (await import('./commands/proposal')).addProposalCommands },
  { names: ['undo'], load: async () => (await import('./commands/undo')).addUndoCommand },
  { names: ['tidy'], load: async () => (await import('./commands/tidy')).addTidyCommand },
  { names: ['job'], load: async () => (await import('./commands/job')).addJobCommands },
  { names: ['handoff'], load: async () => (await import('./commands/handoff')).addHandoffCommands },
  { names: ['gate'], load: async () => (await import('./commands/gate')).addGateCommand },
  { names: ['schema'], load: async () => (await import('./commands/schema')).addSchemaCommand },
  { names: ['intake'], load: async () => (await import('./commands/intake')).addIntakeCommand },
  {
    names: ['approve', 'reject', 'defer'],
    load: async () => (await import('./commands/decide')).addDecisionCommands,
  },
  { names: ['review'], load: async () => (await import('./commands/review')).addReviewCommand },
  { names: ['relay'], load: async () => (await import('./commands/relay')).addRelayCommand },
  { names: ['pause', 'resume'], load: async () => (await import('./commands/pause')).addPauseCommands },
  { names: ['schedule'], load: async () => (await import('./commands/schedule')).addScheduleCommands },
  { names: ['run'], load: async () => (await import('./commands/run')).addRunCommands },
  { names: ['audit'], load: async () => (await import('./commands/audit')).addAuditCommand },
  { names: ['daily', 'brief'], load: async () => (await import('./commands/daily')).addDailyCommands },
  {
    names: ['remember', 'memory', 'seen'],
    load: async () => (await import('./commands/memory')).addMemoryCommands,
  },
  { names: ['log'], load: async () => (await import('./commands/log')).addLogCommands },
  { names: ['health', 'links'], load: async () => (await import('./commands/health')).addHealthCommands },
  {
    names: ['install', 'uninstall', 'doctor'],
    load: async () => (await import('./commands/install')).addInstallCommands,
  },
  { names: ['mcp', 'hook'], load: async () => (await import('./commands/doors')).addDoorCommands },
];

/** Adds the command that `args` name. The help and a mistyped name need them all. */
export async function addCommandsFor(program: Command, args: readonly string[]): Promise<void> {
  const name = commandNameIn(args, program);
  const named = GROUPS.find(({ names }) => names.includes(name));
  for (const { load } of named ? [named] : GROUPS) (await load())(program);
}

/** The first argument that is neither a global option nor the value of one. */
function commandNameIn([first = '', ...rest]: readonly string[], program: Command): string {
  const option = program.options.find(({ long }) => long === first);
  return option ? commandNameIn(rest.slice(option.required ? 1 : 0), program) : first;
}

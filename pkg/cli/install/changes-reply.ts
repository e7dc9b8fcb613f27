import { join, sep } from 'node:path';
import { EXIT, table, type Reply } from '../output';
import type { Advice } from './advice';
import type { Change, Workbench } from './workbench';

const CLOSINGS = {
  install: {
    changed: 'Restart the clients, then check with signoff doctor.',
    idle: 'There was nothing to change.',
  },
  uninstall: {
    changed: 'Restart the clients, so that they let go of the server.',
    idle: 'There was nothing of install’s to remove.',
  },
};

export function changesReply(
  { vault, dryRun, machine, state }: Workbench,
  verb: keyof typeof CLOSINGS,
  changes: readonly Change[],
  { prompts = [], notes = [] }: { prompts?: readonly Advice[]; notes?: readonly Advice[] } = {},
): Reply {
  const short = (file: string) =>
    file.startsWith(machine.home + sep) ? `~${file.slice(machine.home.length)}` : file;
  const having = (...actions: Change['action'][]) => changes.filter(({ action }) => actions.includes(action));
  const reasons = (action: Change['action']) =>
    having(action).map(({ client, part, reason }) => ({
      client: `${client ?? 'signoff'} ${part}`,
      message: reason ?? '',
    }));
  const section = (title: string, items: readonly Advice[]) =>
    items.length > 0
      ? ['', title, ...items.map(({ client, message }) => `  ${client ? `${client}: ` : ''}${message}`)]
      : [];

  const hasFailed = having('failed').length > 0;
  const closing = dryRun
    ? 'Nothing was changed: this was a dry run.'
    : hasFailed
      ? `Mend what failed, and run signoff ${verb} again.`
      : CLOSINGS[verb][having('added', 'updated', 'removed').length > 0 ? 'changed' : 'idle'];
  return {
    json: { vault, dryRun, changes, prompts, notes },
    exitCode: hasFailed ? EXIT.badInput : EXIT.done,
    lines: () => [
      ...table(
        changes.map(({ client, part, action, file }) => [client ?? 'signoff', part, action, short(file)]),
      ),
      ...section('Failed, and left as it was:', reasons('failed')),
      ...section('Kept:', reasons('kept')),
      ...section('Trust prompts that only you can answer:', prompts),
      ...section('Notes:', notes),
      ...(changes.length > 0 ? [''] : []),
      ...(changes.some(({ backup }) => backup) ? [`Backups are in ${short(join(state, 'backups'))}.`] : []),
      closing,
    ],
  };
}

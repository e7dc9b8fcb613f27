import * as z from 'zod/mini';
import { keepChanges } from '../../../src/core/app/changes/decisions';
import { listChanges, showDiff } from '../../../src/core/app/changes/operations';
import { SignoffError } from '../../../src/core/base/errors';
import { defineCommand } from '../program/define-command';
import type { Invocation } from '../program/invocation';
import { counted, declined } from '../program/output';
import { setLines, type ListedSet } from './set-lines';
import { terminalDiff } from './terminal-diff';
import { askAndUndo } from './undo';

export const keepCommand = defineCommand({
  usage: 'keep <id>',
  description: 'mark a change set as reviewed, which takes it out of the Inbox (the person only)',
  input: z.extend(z.pick(keepChanges.input, { id: true }), { path: keepChanges.input.shape.paths }),
  options: { path: '<path> only this file or folder' },
  async run(call, { id, path: paths }) {
    // For an agent this call throws a refusal, which the operation also logs.
    if (!call.mayBePerson) await call.perform(keepChanges, { id });
    const set = (await call.performAsPerson(listChanges, {})).sets.find((each) => each.id === id);
    if (!set) throw new SignoffError('not-found', (t) => t.history.noSuchSet(id));
    if (!(await call.confirm(setLines(set), `Keep ${paths?.join(', ') ?? 'these changes'}?`)))
      return declined({ kept: [] });
    const json = await call.performAsPerson(keepChanges, { id, paths, shown: set.lastChange });
    return { json, lines: () => [`Kept the changes to ${counted(json.kept.length, 'file')}.`] };
  },
});

/** One step of `signoff review`. */
export async function reviewSet(
  call: Invocation,
  set: ListedSet,
): Promise<{ status: string } | 'skipped' | 'quit'> {
  const { id, lastChange: shown } = set;
  const answer = await call.ask(
    ['', ...setLines(set), ''],
    '1 Keep, 2 Undo, d Show the diff, q Quit, Enter Skip:',
  );
  if (answer === null || answer === 'q') return 'quit';
  if (answer === 'd') {
    const { stderr, env } = call.terminal;
    stderr.write(terminalDiff((await call.performAsPerson(showDiff, { id })).files, !env.NO_COLOR));
    return reviewSet(call, set);
  }
  if (answer === '1')
    return call.performAsPerson(keepChanges, { id, shown }).then(() => ({ status: 'kept' }));
  const result = answer === '2' ? await askAndUndo(call, { id, shown }) : undefined;
  return result ? { status: result.skipped.length > 0 ? 'partly undone' : 'undone' } : 'skipped';
}

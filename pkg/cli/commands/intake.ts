import * as z from 'zod/mini';
import { leaveDrops, takeInDrops } from '../../../src/core/review/decisions/operations';
import { defineCommand } from '../program/define-command';
import type { Invocation } from '../program/invocation';
import { counted, declined, EXIT, table } from '../program/output';

export const intakeCommand = defineCommand({
  usage: 'intake [paths...]',
  description: 'write the notes of dropped jobs and handoffs; a file from before set-up must be named',
  input: z.extend(takeInDrops.input, { leave: z.optional(z.boolean()) }),
  options: { leave: 'stop naming the files that were not taken in (the person only)' },
  async run(call, { paths: named = [], leave }) {
    const paths = named.length > 0 ? named : undefined;
    if (leave) return leaveFiles(call, paths);
    const json = await call.perform(takeInDrops, { paths });
    const { taken, problems, notTakenIn } = json;
    const lines = [
      ...table(taken.map(({ id, status, source }) => [id, status, source])),
      ...[...problems, ...notTakenIn].map(({ path, message }) => `${path}: ${message}`),
    ];
    return {
      json,
      lines: () => (lines.length > 0 ? lines : ['Nothing new.']),
      exitCode: problems.length > 0 ? EXIT.checkFailed : EXIT.done,
    };
  },
});

async function leaveFiles(call: Invocation, paths: string[] | undefined) {
  // For an agent this call throws a refusal, which the operation also logs.
  if (!call.mayBePerson) await call.perform(leaveDrops, { paths });
  if (!(await call.confirm([], `Leave ${paths?.join(', ') ?? 'every file that was not taken in'}?`)))
    return declined({ left: [] });
  const json = await call.performAsPerson(leaveDrops, { paths });
  return { json, lines: () => [`Left ${counted(json.left.length, 'file')}.`] };
}

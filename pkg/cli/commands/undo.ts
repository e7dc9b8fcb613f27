import { previewUndo, undo } from '../../../src/core/app/undo/operations';
import { diffLines } from '../../../src/core/base/patch/diff-lines';
import { defineCommand } from '../program/define-command';
import { declined, shortTime } from '../program/output';

export const undoCommand = defineCommand({
  usage: 'undo [id]',
  description: 'take back a write or an applied proposal; an agent can undo only its own direct writes',
  input: undo.input,
  options: { job: '<id> every write of this job', run: '<id> every write of this run' },
  async run(call, choice) {
    if (call.mayBePerson) {
      const shown = (await call.perform(previewUndo, choice)).flatMap(({ entry, path, effect, patch }) => [
        `${path}, written by ${entry.author ?? entry.agent} at ${shortTime(entry.at)}. ${effect}`,
        ...diffLines(patch),
        '',
      ]);
      if (!(await call.confirm(shown, 'Undo this?'))) {
        return declined({ undone: [] });
      }
    }
    const json = await (call.mayBePerson ? call.performAsPerson(undo, choice) : call.perform(undo, choice));
    return { json, lines: () => json.undone.map(({ undoes, path }) => `Undid ${undoes}: ${path}`) };
  },
});

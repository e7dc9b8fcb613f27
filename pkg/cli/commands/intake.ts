import { takeInDrops } from '../../../src/core/review/decisions/operations';
import { defineCommand } from '../program/define-command';
import { EXIT, table } from '../program/output';

export const intakeCommand = defineCommand({
  usage: 'intake [paths...]',
  description: 'write the notes of dropped jobs and handoffs; a file from before set-up must be named',
  input: takeInDrops.input,
  async run(call, { paths = [] }) {
    const json = await call.perform(takeInDrops, { paths: paths.length > 0 ? paths : undefined });
    const { taken, problems } = json;
    return {
      json,
      lines: () => [
        ...(taken.length > 0
          ? table(taken.map(({ id, status, source }) => [id, status, source]))
          : ['Nothing new.']),
        ...problems.map(({ path, message }) => `${path}: ${message}`),
      ],
      exitCode: problems.length > 0 ? EXIT.checkFailed : EXIT.done,
    };
  },
});

import type { Command } from 'commander';
import { takeInDrops } from '../../../src/core/review/decisions/operations';
import { respond } from '../program/invocation';
import { EXIT, table } from '../program/output';

export function addIntakeCommand(program: Command): void {
  program
    .command('intake [paths...]')
    .description('write the notes of dropped jobs and handoffs; a file from before set-up must be named')
    .action(
      respond(async (call, paths: string[]) => {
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
      }),
    );
}

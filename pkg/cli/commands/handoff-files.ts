import type { Command } from 'commander';
import { inertJson } from '../../../src/core/base/text/inert';
import { importHandoffs } from '../../../src/core/review/handoffs/import';
import { showLedger } from '../../../src/core/review/handoffs/operations';
import { validateHandoff } from '../../../src/core/review/handoffs/validate';
import { en } from '../../../src/locales/en';
import { validationLines } from '../handoff-text';
import { respond } from '../invocation';
import { counted, EXIT, printable, table } from '../output';
import { readHandoffFiles } from '../read-handoff-files';
import { readFileOption } from '../read-input';

/** The `handoff` commands that exchange files with other tools. */
export function addHandoffFileCommands(handoff: Command): void {
  handoff
    .command('validate')
    .description(
      'check a handoff against its schema, with or without a vault; exits with 1 when it is not valid',
    )
    .requiredOption('--file <file>', 'the handoff; - reads standard input')
    .action(
      respond(async (call, { file }: { file: string }) => {
        const json = validateHandoff(await readFileOption(call.terminal, file), en);
        return {
          json,
          lines: () => validationLines(json),
          exitCode: json.valid ? EXIT.done : EXIT.checkFailed,
        };
      }),
    );

  handoff
    .command('import <paths...>')
    .description(
      'take in handoffs from files or folders anywhere; exits with 1 when one is unreadable or incomplete',
    )
    .action(
      respond(async (call, paths: string[]) => {
        const { files, problems: unread } = await readHandoffFiles(call.terminal, paths);
        const { handoffs, skipped, problems: failed } = await call.perform(importHandoffs, { files });
        const problems = [...unread, ...failed];
        const isClean = problems.length === 0 && handoffs.every(({ status }) => status !== 'untriaged');
        const fresh = handoffs.filter(({ created }) => created).length;
        return {
          json: { handoffs, skipped, problems },
          lines: () => [
            ...table(
              handoffs.map(({ id, status, created, source }) => [
                id,
                status,
                created ? 'new' : 'known',
                source,
              ]),
            ),
            ...problems.map(({ path, message }) =>
              message.includes(path) ? message : `${path}: ${message}`,
            ),
            ...(skipped.length > 0
              ? [`Left out ${counted(skipped.length, 'file')} with no handoff to take in.`]
              : []),
            `Imported ${counted(fresh, 'handoff')}.`,
          ],
          exitCode: isClean ? EXIT.done : EXIT.checkFailed,
        };
      }),
    );

  handoff
    .command('ledger')
    .description('every transition of every handoff as JSON Lines, oldest first')
    .action(
      respond(async (call) => {
        const json = await call.perform(showLedger, {});
        call.terminal.stderr.write(
          printable(json.unreadable.map(({ path, message }) => `${path}: ${message}`)),
        );
        return { json, lines: () => json.transitions.map((transition) => inertJson(transition, 0)) };
      }),
    );
}

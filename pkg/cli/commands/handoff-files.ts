import { statSync } from 'node:fs';
import { resolve } from 'node:path';
import * as z from 'zod/mini';
import { phraseOf } from '../../../src/core/base/errors';
import { compareText } from '../../../src/core/base/paths';
import { inertJson } from '../../../src/core/base/text/inert';
import { isDocumentation } from '../../../src/core/records/drops/skipped-file';
import { importHandoffs } from '../../../src/core/review/handoffs/import';
import { showLedger } from '../../../src/core/review/handoffs/ledger';
import { validateHandoff, type Validation } from '../../../src/core/review/handoffs/validate';
import { en } from '../../../src/locales/en';
import { diskPath } from '../../node/disk-path';
import { walk } from '../../node/walk';
import { defineCommand } from '../program/define-command';
import { counted, EXIT, printable, table } from '../program/output';
import { FILE_FIELD, readFileOption } from '../program/read-input';
import type { Terminal } from '../terminal';

const validate = defineCommand({
  usage: 'validate',
  description:
    'check a handoff against its schema, with or without a vault; exits with 1 when it is not valid',
  input: z.object(FILE_FIELD),
  options: { file: '<file> the handoff; - reads standard input' },
  async run(call, { file }) {
    const json = validateHandoff(await readFileOption(call.terminal, file), en);
    return { json, lines: () => validationLines(json), exitCode: json.valid ? EXIT.done : EXIT.checkFailed };
  },
});

const importFiles = defineCommand({
  usage: 'import <paths...>',
  description:
    'take in handoffs from files or folders anywhere; exits with 1 when one is unreadable or incomplete',
  input: z.object({ paths: z.array(z.string()) }),
  async run(call, { paths }) {
    const { files, problems: unread } = await readHandoffFiles(call.terminal, paths);
    const { handoffs, skipped, problems: failed } = await call.perform(importHandoffs, { files });
    const problems = [...unread, ...failed];
    const isClean = problems.length === 0 && handoffs.every(({ status }) => status !== 'untriaged');
    const fresh = handoffs.filter(({ created }) => created).length;
    return {
      json: { handoffs, skipped, problems },
      lines: () => [
        ...table(
          handoffs.map(({ id, status, created, source }) => [id, status, created ? 'new' : 'known', source]),
        ),
        ...problems.map(({ path, message }) => (message.includes(path) ? message : `${path}: ${message}`)),
        ...(skipped.length > 0
          ? [`Left out ${counted(skipped.length, 'file')} with no handoff to take in.`]
          : []),
        `Imported ${counted(fresh, 'handoff')}.`,
      ],
      exitCode: isClean ? EXIT.done : EXIT.checkFailed,
    };
  },
});

const ledger = defineCommand({
  usage: 'ledger',
  description: 'every transition of every handoff as JSON Lines, oldest first',
  async run(call) {
    const json = await call.perform(showLedger, {});
    call.terminal.stderr.write(printable(json.unreadable.map(({ path, message }) => `${path}: ${message}`)));
    return { json, lines: () => json.transitions.map((transition) => inertJson(transition, 0)) };
  },
});

/** The `handoff` commands that exchange files with other tools. */
export const HANDOFF_FILE_COMMANDS = [validate, importFiles, ledger];

/** The named files, and the `.json` and `.md` files below the named folders. One that cannot be read stops no other. */
async function readHandoffFiles(terminal: Terminal, paths: readonly string[]) {
  const files: { fileName: string; fileText: string; isNamed: boolean }[] = [];
  const problems: { path: string; message: string }[] = [];
  const attempt = (path: string, work: () => Promise<unknown>) =>
    work().catch((error: unknown) => problems.push({ path, message: phraseOf(error)(en) }));
  const read = (path: string, isNamed: boolean) =>
    attempt(path, async () => files.push({ ...(await readFileOption(terminal, path)), isNamed }));

  for (const path of paths) {
    await attempt(path, async () => {
      const place = resolve(terminal.cwd(), path);
      if (!statSync(place, { throwIfNoEntry: false })?.isDirectory()) return read(path, true);
      const found = walk(place, '').files.filter(
        (file) => /\.(?:json|md)$/i.test(file) && !isDocumentation(file),
      );
      for (const file of found.sort(compareText)) await read(diskPath(place, file), false);
      return undefined;
    });
  }
  return { files, problems };
}

function validationLines({ valid, status, problems }: Validation): string[] {
  if (valid) return ['Valid.'];
  const lenient = status === 'submitted' ? ['Submitting would still make sense of this spelling.'] : [];
  return [`Not valid: ${counted(problems.length, 'problem')}.`, ...problems, ...lenient];
}

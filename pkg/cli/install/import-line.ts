import * as z from 'zod/mini';
import { SignoffError } from '../../../src/core/base/errors';
import { textHash } from '../../../src/core/base/hash';
import { linesOf } from '../../../src/core/base/text/lines';
import { defineOperation } from '../../../src/core/vault/operation';
import { createLogged, editLogged } from '../../../src/core/writes/commit';
import { appendLog } from '../../../src/core/writes/log/append-log';
import { appendBlock, cutBlock } from './config/line-blocks';

/** Whether the text has an `@path` import. Clients ignore one inside code or a comment. */
export function imports(text: string, path: string): boolean {
  return linesOf(text.replace(/<!--[^]*?(?:-->|$)/g, ''))
    .flatMap((line) => (line.fence === null ? line.text.replace(/`[^`]*`/g, '').split(/\s+/) : []))
    .some((word) => [`@${path}`, `@./${path}`].includes(word));
}

export const addImport = defineOperation({
  name: 'install.import',
  access: 'write',
  input: z.object({ note: z.string(), path: z.string() }),
  async run(context, { note, path }) {
    const change = {
      action: 'setup',
      summary: `Added @${path}, so that agents which read this file get its rules`,
    };
    const edit = (text: string) => {
      const result = appendBlock(text, [`@${path}`]);
      if (imports(result, path)) return result;
      throw new SignoffError(
        'invalid-input',
        () => `${note} ends in an open code block or comment. Close that first.`,
      );
    };
    if (await context.files.stat(note)) await editLogged(context, note, edit, change);
    else await createLogged(context, note, edit(''), change);
  },
});

export const removeImport = defineOperation({
  name: 'uninstall.import',
  access: 'write',
  input: z.object({ note: z.string(), line: z.string(), wasMade: z.boolean() }),
  async run(context, { note, line, wasMade }) {
    const change = { action: 'setup', summary: `Removed ${line}` };
    const text = await context.files.readForEdit(note);
    if (text === null) return;
    if (!wasMade || withoutLine(text, line) !== '') {
      await editLogged(context, note, (current) => withoutLine(current, line), change);
      return;
    }
    await context.files.remove(note);
    await appendLog(context, { ...change, paths: [note], before: textHash(text) });
  },
});

/** Also removes the empty line above it, unless that is needed to separate two paragraphs. */
export function withoutLine(text: string, wanted: string): string {
  const lines = linesOf(text);
  const line = lines.filter((each) => each.fence === null && each.text === wanted).at(-1);
  if (!line) return text;
  const isFollowed = lines[lines.indexOf(line) + 1]?.text.trim();
  return isFollowed ? text.slice(0, line.start) + text.slice(line.end) : cutBlock(text, line.start, line.end);
}

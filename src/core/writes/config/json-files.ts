import * as z from 'zod/mini';
import { SignoffError } from '../../base/errors';
import { textHash } from '../../base/hash';
import { readJson, type TextProblem } from '../../base/json';
import { BOM, withoutBom } from '../../base/text/decode';
import { lineEndOf } from '../../base/text/lines';
import { filledText } from '../../base/validation';
import { parseRouteMap } from '../../vault/config/route-map';
import { defineOperation } from '../../vault/operation';
import { editLogged } from '../commit';

/** Reads a file for the plugin's JSON editor. Obsidian has none, and the route map and dropped files need one. */

export const openJsonFile = defineOperation({
  name: 'json.open',
  access: 'read',
  input: z.object({ path: filledText }),
  run: async (context, { path }) => {
    const text = await context.files.read(path);
    if (text === null) throw new SignoffError('not-found', (t) => t.files.missing(path));
    return { text: withoutBom(text).replaceAll('\r\n', '\n'), base: textHash(text) };
  },
});

export const saveJsonFile = defineOperation({
  name: 'json.save',
  access: 'decide',
  input: z.object({ path: filledText, text: z.string(), base: z.string() }),
  run: (context, { path, text, base }) => {
    const problem = problemInJson(path, text, context.control.mapPath);
    if (problem) {
      throw new SignoffError('invalid-input', (t) =>
        t.input.at(problem.line, problem.column, problem.cause(t)),
      );
    }
    const edit = (current: string) => {
      if (textHash(current) !== base)
        throw new SignoffError('conflict', (t) => t.files.changedSinceOpened(path));
      return (current.startsWith(BOM) ? BOM : '') + text.replaceAll('\n', lineEndOf(current));
    };
    return editLogged(context, path, edit, { action: 'edit', summary: (t) => t.log.stored.edited });
  },
});

export function problemInJson(path: string, text: string, mapPath: string | null): TextProblem | undefined {
  return (path === mapPath ? parseRouteMap(text) : readJson(text)).problem;
}

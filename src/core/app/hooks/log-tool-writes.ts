import * as z from 'zod/mini';
import type { Phrase } from '../../../locales/catalogue';
import { hashOf } from '../../base/hash';
import { withoutLookAlikes } from '../../base/text/normalize';
import { revertText } from '../../markdown/edits/revert';
import { isDropPath } from '../../records/record-files';
import type { Context } from '../../vault/context';
import { defineOperation } from '../../vault/operation';
import { journaled } from '../../writes/journal/journaled';
import { appendLog } from '../../writes/log/append-log';
import type { AllowedWrite } from './check-tool-change';

interface Call {
  readonly tool: string;
  readonly run?: string;
  readonly session?: string;
  /** A patch that failed may still have changed its first files. */
  readonly hasFailed: boolean;
  readonly allowed: readonly AllowedWrite[];
  /** Files that the tool wrote although nothing allowed it to, as when a client ignores a denial. */
  readonly unchecked: readonly string[];
}

/** Logs what an agent's own file tool has done, and gives the history its versions. Returns the paths that changed. */
export const logToolWrites = defineOperation({
  name: 'native.log',
  // This is `report` access so that a write which has already happened is logged even during a pause.
  access: 'report',
  // The input needs no validation, since it comes from the hook's own check and not from an agent.
  input: z.custom<Call>(),
  run: async (context, call) => {
    const { tool, run, session } = call;
    const changed: string[] = [];
    for (const write of call.allowed) if (await logAllowed(context, write, call)) changed.push(write.path);
    for (const path of call.hasFailed ? [] : call.unchecked) {
      if (isDropPath(context, path)) continue;
      const after = hashOf(await context.files.read(path));
      await appendLog(context, {
        action: 'edit',
        summary: (t) => t.log.unchecked(tool),
        paths: [path],
        after,
        run,
        session,
      });
      changed.push(path);
    }
    return changed;
  },
});

async function logAllowed(context: Context, write: AllowedWrite, call: Call): Promise<boolean> {
  const { path, mode } = write;
  const after = await context.files.read(path);
  if (after === null || after === write.before) return false;
  const own = withoutOwnChange(write, after);
  const isForeseen = write.expected !== undefined;
  if (call.hasFailed && (own === undefined || !isForeseen)) return false;

  const before = own ?? write.before;
  const summary: Phrase = (t) => {
    const done = t.log.withTool(t.changes.summary(mode, ''), call.tool);
    return own === undefined ? t.log.withOthers(done) : isForeseen ? done : t.log.unforeseen(done);
  };
  const { run, session } = call;
  const entry = {
    action: 'write',
    summary,
    paths: [path],
    before: hashOf(before),
    after: hashOf(after),
    run,
    session,
  };
  // Where the result could not be foreseen, nothing tells the tool's edit from what the person typed meanwhile.
  const certainty = own !== undefined && isForeseen ? { mode } : { mode: 'edit', mixed: 'true' };
  await journaled(context, { ...entry, ...certainty, texts: { path, before, after } }, () =>
    Promise.resolve(),
  );
  return true;
}

/**
 * The note as it would be without the agent's change. While the client waited for permission, the person or another
 * call may have edited it too, and an undo must leave that in. Undefined when the two cannot be told apart.
 */
function withoutOwnChange({ before, expected }: AllowedWrite, actual: string): string | null | undefined {
  // The tools differ in what they do to line ends, a BOM, trailing spaces and quotes.
  const bare = (each: string) => withoutLookAlikes(each).replace(/\s+/g, '');
  if (expected === undefined || expected === actual || bare(expected) === bare(actual)) return before;
  if (before === null) return undefined;
  const { text, collisions } = revertText(before, expected, actual);
  return collisions.length > 0 || text === actual ? undefined : text;
}

import * as z from 'zod/mini';
import { SignoffError } from '../../base/errors';
import { mergePatch } from '../../base/patch/apply-patch';
import { makePatch } from '../../base/patch/make-patch';
import { isDropPath } from '../../records/record-files';
import type { Context } from '../../vault/context';
import { defineOperation } from '../../vault/operation';
import { journaled } from '../../writes/journal/journaled';
import { hashOf, type Reverse } from '../../writes/journal/reverse';
import { appendLog } from '../../writes/log/append-log';
import type { AllowedWrite } from './check-tool-change';
import { withStraightQuotes } from './file-edit';
import { hookMessages } from './messages';

interface Call {
  readonly tool: string;
  readonly run?: string;
  /** A patch that failed may still have changed its first files. */
  readonly hasFailed: boolean;
  readonly allowed: readonly AllowedWrite[];
  /** Files that the tool wrote although nothing allowed it to, as when a client ignores a denial. */
  readonly unchecked: readonly string[];
}

/** Logs what an agent's own file tool has done, and saves the undo data. Returns the paths that changed. */
export const logToolWrites = defineOperation({
  name: 'native.log',
  // This is `report` access so that a write which has already happened is logged even during a pause.
  access: 'report',
  // The input needs no validation, since it comes from the hook's own check and not from an agent.
  input: z.custom<Call>(),
  run: async (context, call) => {
    const { tool, run } = call;
    const changed: string[] = [];
    for (const write of call.allowed) if (await logAllowed(context, write, call)) changed.push(write.path);
    for (const path of call.hasFailed ? [] : call.unchecked) {
      if (isDropPath(context, path)) continue;
      const after = hashOf(await context.files.read(path));
      await appendLog(context, {
        action: 'edit',
        summary: hookMessages.unchecked(tool),
        paths: [path],
        after,
        run,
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
  if (call.hasFailed && (own === undefined || !write.expected)) return false;

  const before = own ?? write.before;
  const done = hookMessages.withTool(context.t.changes.summary(mode, ''), call.tool);
  const summary =
    own === undefined ? hookMessages.withOthers(done) : write.expected ? done : hookMessages.unforeseen(done);
  const facts = { paths: [path], before: hashOf(before), after: hashOf(after), run: call.run };
  // An agent may undo its own appends where it may not edit, so a change mixed with another's is logged as an edit.
  const entry = { ...facts, action: 'write', summary, mode: own === undefined ? 'edit' : mode };
  try {
    await journaled(context, entry, reversesOf(write, before, after), () => Promise.resolve());
  } catch (error) {
    if (!(error instanceof SignoffError) || error.code !== 'refused') throw error;
    await appendLog(context, { ...entry, action: 'edit', summary: hookMessages.tooLargeToUndo(summary) });
  }
  return true;
}

/**
 * The note as it would be without the agent's change. While the client waited for permission, the person or another
 * call may have edited it too, and an undo must leave that in. Undefined when the two cannot be told apart.
 */
function withoutOwnChange({ before, expected }: AllowedWrite, actual: string): string | null | undefined {
  // The tools differ in what they do to line ends, a BOM, trailing spaces and quotes.
  const bare = (each: string) => withStraightQuotes(each).replace(/\s+/g, '');
  if (!expected || expected.text === actual || bare(expected.text) === bare(actual)) return before;
  const merged = before === null ? null : mergePatch(actual, expected.reverse);
  return merged === null || merged === actual ? undefined : merged;
}

function reversesOf(write: AllowedWrite, before: string | null, after: string): Reverse[] {
  if (before === null) return [{ kind: 'remove' }];
  const patch = write.expected?.text === after ? write.expected.reverse : makePatch(after, before);
  return [
    { kind: 'patch', patch },
    { kind: 'restore', text: before },
  ];
}

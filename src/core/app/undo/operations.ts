import * as z from 'zod/mini';
import { promotedIn } from '../../assistant/memory/promotion';
import { PERSON } from '../../base/caller';
import { makePatch } from '../../base/patch/make-patch';
import { filledText } from '../../base/validation';
import { moveLogged } from '../../health/fixes/archive';
import { followUndo, reverseOfFold } from '../../review/facts/fold-proposal';
import type { Context } from '../../vault/context';
import { defineOperation } from '../../vault/operation';
import { commitText } from '../../writes/commit';
import { planUndo, type UndoStep } from './plan-undo';

const choice = z.object({
  id: z.optional(filledText),
  job: z.optional(filledText),
  run: z.optional(filledText),
});

/** Shows what an undo by the person would change, without making it. */
export const previewUndo = defineOperation({
  name: 'undo.preview',
  access: 'read',
  input: choice,
  run: async (context, input) => {
    const steps = await planUndo({ ...context, caller: PERSON }, input);
    return steps.map((step) => ({
      entry: step.entry,
      path: step.path,
      effect: effectOf(context, step),
      patch: step.kind === 'text' ? makePatch(step.before ?? '', step.after ?? '') : { hunks: [] },
    }));
  },
});

export const undo = defineOperation({
  name: 'undo',
  access: 'write',
  input: choice,
  run: async (context, input) => {
    const undone = [];
    for (const step of await planUndo(context, input)) {
      const { entry, path } = step;
      const fold = reverseOfFold(entry);
      const { summary, group, promotes, store } = entry;
      const details = { action: 'undo', summary, undoes: entry.id, group, promotes, store, ...fold };
      // The handoff is reopened first, so that a crash between the writes cannot leave it `folded` without its facts.
      if (fold?.mode === 'unfold') await followUndo(context, fold.mode, fold.handoff);
      const { id } = await (step.kind === 'move'
        ? moveLogged(context, { from: path, to: step.to }, details)
        : commitText(context, step, details));
      if (fold?.mode === 'fold') await followUndo(context, fold.mode, fold.handoff);
      undone.push({
        id,
        undoes: entry.id,
        path: step.kind === 'move' ? step.to : path,
        effect: effectOf(context, step),
      });
    }
    return { undone };
  },
});

function effectOf(context: Context, step: UndoStep): string {
  const onNote = effectOnNote(context, step);
  if (promotedIn(step.entry)?.isCopy && step.entry.action === 'write')
    return `${onNote} ${context.t.memory.onlyCopied}`;
  return step.entry.mode === 'fold' ? `${onNote} ${context.t.undo.effects.unfolds}` : onNote;
}

function effectOnNote({ t }: Context, step: UndoStep): string {
  if (step.kind === 'move') return t.undo.effects.moves(step.to);
  if (step.after === step.before) return t.undo.effects.none;
  return step.after === null
    ? t.undo.effects.removes
    : step.exact
      ? t.undo.effects.restores
      : t.undo.effects.merges;
}

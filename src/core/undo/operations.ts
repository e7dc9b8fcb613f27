import * as z from 'zod/mini';
import { PERSON } from '../caller';
import { commitText } from '../changes/commit';
import { moveLogged } from '../health/archive';
import { defineOperation, type Context } from '../operation';
import { makePatch } from '../patch/make-patch';
import { filledText } from '../validation';
import { planUndo, type UndoStep } from './plan-undo';

const choice = z.object({
  id: z.optional(filledText),
  job: z.optional(filledText),
  run: z.optional(filledText),
});

/** What the person would be undoing. */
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
      const described = { action: 'undo', summary: entry.summary, undoes: entry.id };
      const { id } = await (step.kind === 'move'
        ? moveLogged(context, { from: path, to: step.to }, described)
        : commitText(context, step, described));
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

function effectOf({ t }: Context, step: UndoStep): string {
  if (step.kind === 'move') return t.undo.effects.moves(step.to);
  if (step.after === step.before) return t.undo.effects.none;
  return step.after === null
    ? t.undo.effects.removes
    : step.exact
      ? t.undo.effects.restores
      : t.undo.effects.merges;
}

import * as z from 'zod/mini';
import { snapshot } from '../../../src/core/app/changes/snapshot';
import { previewUndo, undo, type UndoInput, type UndoPreview } from '../../../src/core/app/undo/operations';
import { diffLines } from '../../../src/core/base/patch/diff-lines';
import { bareLines } from '../../../src/core/base/patch/patch';
import type { Choice } from '../../../src/core/history/undo/plan-revert';
import { defineCommand } from '../program/define-command';
import type { Invocation } from '../program/invocation';
import { declined, EXIT, shortTime } from '../program/output';

/** More than this and the question would be asked far below what it is about. */
const FILES_WITH_DIFF = 5;
const FILES_SHOWN = 40;

export const undoCommand = defineCommand({
  usage: 'undo [id]',
  description:
    'take back a change set, a write or an applied proposal; an agent can undo only its own direct writes',
  input: z.extend(z.pick(undo.input, { id: true, job: true, run: true, keep: true }), {
    path: undo.input.shape.paths,
  }),
  options: {
    job: '<id> every write of this job',
    run: '<id> every write of this run',
    path: '<path> only this file or folder',
    keep: { help: '<text> which text stays where a change set collides with later edits', choices: true },
  },
  async run(call, { path: paths, ...rest }) {
    const input = { ...rest, paths };
    const json = await (call.mayBePerson ? askAndUndo(call, input) : call.perform(undo, input));
    if (!json) return declined({ undone: [] });
    const { undone, skipped } = json;
    return {
      json,
      lines: () => [
        ...undone.slice(0, FILES_SHOWN).map(({ undoes, path }) => `Undid ${undoes}: ${path}`),
        ...moreLine(undone.length),
        ...skipped.map(({ message }) => `Not undone: ${message}`),
      ],
      exitCode: skipped.length > 0 ? EXIT.checkFailed : EXIT.done,
    };
  },
});

/** Shows the person what an undo would do, and asks. Gives undefined if they decline. */
export async function askAndUndo(call: Invocation, asked: UndoInput) {
  const input = { ...asked, choices: {} as Record<string, Choice> };
  // What changes while the question is open must not join the set, and be undone unseen.
  await call.performAsPerson(snapshot, { endsSet: true });
  const previews = await call.perform(previewUndo, input);
  for (const preview of input.keep ? [] : previews) {
    const choice = preview.collidesAs === undefined ? undefined : await askWhichStays(call, preview);
    if (choice === null) return undefined;
    if (choice) input.choices[preview.collidesAs ?? ''] = choice;
  }
  const shown = Object.keys(input.choices).length > 0 ? await call.perform(previewUndo, input) : previews;
  return (await call.confirm(previewLines(shown), 'Undo this?'))
    ? call.performAsPerson(undo, input)
    : undefined;
}

function previewLines(previews: readonly UndoPreview[]): string[] {
  const shown = previews[0]?.entry ? previews : previews.slice(0, FILES_SHOWN);
  const lines = shown.flatMap(({ entry, path, effect, patch }) => {
    const head = entry
      ? `${path}, written by ${entry.author ?? entry.agent} at ${shortTime(entry.at)}. ${effect}`
      : `${path}: ${effect}`;
    return entry || previews.length <= FILES_WITH_DIFF ? [head, ...diffLines(patch), ''] : head;
  });
  return [...lines, ...(shown.length < previews.length ? moreLine(previews.length) : [])];
}

function moreLine(count: number): string[] {
  return count > FILES_SHOWN ? [`and ${count - FILES_SHOWN} more files`] : [];
}

/** Null when the person gives no clear answer. */
async function askWhichStays(
  call: Invocation,
  { path, effect, collisions = [] }: UndoPreview,
): Promise<Choice | null> {
  const quoted = (label: string, text: string) => [
    `  ${label}`,
    ...bareLines(text).map((line) => `    ${line}`),
  ];
  const lines = collisions.flatMap(({ ours, theirs }) => [
    ...quoted('Later:', ours),
    ...quoted('Earlier:', theirs),
  ]);
  const answer = await call.ask(
    [`${path}: ${effect}`, ...lines],
    'Keep the later or the earlier text? [l/e]',
  );
  return /^l(?:ater)?$/i.test(answer ?? '')
    ? 'later'
    : /^e(?:arlier)?$/i.test(answer ?? '')
      ? 'earlier'
      : null;
}

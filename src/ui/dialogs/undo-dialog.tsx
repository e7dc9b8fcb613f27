import { Notice } from 'obsidian';
import { useState } from 'preact/hooks';
import { previewUndo, undo, type UndoInput, type UndoPreview } from '../../core/app/undo/operations';
import type { Choice } from '../../core/history/undo/plan-revert';
import { Diff } from '../parts/diff';
import { useUi, type UiContext } from '../ui-context';
import { useAsync } from '../use-async';
import { ConfirmButtons, openDialog, type DialogHandle } from './dialog';

const FILES_SHOWN = 50;

/** Shows what an undo would do, lets the person choose where it collides with later edits, and then makes it. */
export function confirmUndo(ui: UiContext, input: UndoInput): void {
  ui.attempt(async () => showUndo(ui, input, await preview(ui, input)));
}

/** Undoes what the person is looking at, and asks only if that collides with later edits. Returns whether it is done. */
export async function undoOrAsk(ui: UiContext, input: UndoInput): Promise<boolean> {
  const previews = await preview(ui, input);
  const collides = previews.some(({ collidesAs }) => collidesAs !== undefined);
  if (collides) showUndo(ui, input, previews);
  else reportSkipped(ui, await ui.perform(undo, input));
  return !collides;
}

async function preview(ui: UiContext, input: UndoInput): Promise<UndoPreview[]> {
  await ui.recorder.flush();
  return ui.perform(previewUndo, input);
}

function showUndo(ui: UiContext, input: UndoInput, previews: readonly UndoPreview[]): void {
  const { length } = previews;
  const title = previews[0]?.entry ? ui.t.undo.title(length) : ui.t.history.undoTitle(length);
  openDialog(ui, title, (dialog) => <UndoForm {...{ dialog, input, previews }} />);
}

function reportSkipped({ t }: UiContext, { skipped }: Awaited<ReturnType<typeof undo.run>>): void {
  const [first] = skipped;
  if (first) new Notice(`${t.history.skipped(skipped.length)} ${first.message}`, 0);
}

async function undoNow(ui: UiContext, input: UndoInput, areWrites: boolean): Promise<void> {
  const result = await ui.perform(undo, input);
  new Notice((areWrites ? ui.t.undo.done : ui.t.history.undone)(result.undone.length));
  reportSkipped(ui, result);
}

function UndoForm({
  dialog,
  input,
  previews,
}: {
  dialog: DialogHandle;
  input: UndoInput;
  previews: readonly UndoPreview[];
}) {
  const ui = useUi();
  const words = ui.t.history;
  const colliding = previews.flatMap(({ collidesAs }) => collidesAs ?? []);
  // What was written later is the safer thing to keep.
  const [choices, setChoices] = useState<Record<string, Choice>>(() =>
    Object.fromEntries(colliding.map((path) => [path, 'later'])),
  );
  const chosen = useAsync(
    async () =>
      colliding.length > 0 ? ui.perform(previewUndo, { ...input, paths: colliding, choices }) : [],
    [choices],
  ).result;
  const shown = previews.slice(0, Math.max(FILES_SHOWN, colliding.length));
  return (
    <>
      <div class="signoff-undo-files">
        {shown.map(({ entry, path, effect, patch, collidesAs, collisions = [] }) => (
          <section key={entry?.id ?? path} class="signoff-batch-item">
            <p>
              <strong>{path}</strong> <span class="signoff-byline">{effect}</span>
            </p>
            {collidesAs === undefined ? (
              (entry !== undefined || previews.length <= 3) && <Diff patch={patch} path={path} />
            ) : (
              <>
                <div class="signoff-sides" role="radiogroup">
                  {(['later', 'earlier'] as const).map((side) => (
                    <label key={side} class="signoff-side">
                      <span class="signoff-choice">
                        <input
                          type="radio"
                          name={collidesAs}
                          checked={choices[collidesAs] === side}
                          onChange={() => setChoices({ ...choices, [collidesAs]: side })}
                        />
                        {side === 'later' ? words.keepLater : words.keepEarlier}
                      </span>
                      {collisions.map((collision) => (
                        <span key={collision} class="signoff-side-text">
                          {collision[side === 'later' ? 'ours' : 'theirs'].trim() || words.nothingHere}
                        </span>
                      ))}
                    </label>
                  ))}
                </div>
                {collisions.length > 0 && (
                  <Result
                    path={path}
                    patch={chosen?.find((each) => each.collidesAs === collidesAs)?.patch ?? patch}
                  />
                )}
              </>
            )}
          </section>
        ))}
        {previews.length > shown.length && (
          <p class="signoff-hint">{words.moreFiles(previews.length - shown.length)}</p>
        )}
      </div>
      <ConfirmButtons
        dialog={dialog}
        label={ui.t.undo.button}
        work={() => undoNow(ui, { ...input, choices }, previews[0]?.entry !== undefined)}
      />
    </>
  );
}

/** All that the undo does to a file with the side that is chosen, since its other hunks are undone either way. */
function Result({ path, patch }: Pick<UndoPreview, 'path' | 'patch'>) {
  const words = useUi().t.history;
  if (patch.hunks.length === 0) return <p class="signoff-byline">{words.staysAsItIs}</p>;
  return (
    <>
      <p class="signoff-byline">{words.thenChanges}</p>
      <Diff patch={patch} path={path} />
    </>
  );
}

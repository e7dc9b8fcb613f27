import { Notice } from 'obsidian';
import { previewUndo, undo } from '../../core/app/undo/operations';
import type { UndoChoice } from '../../core/app/undo/plan-undo';
import type { Desk } from '../desk';
import { Diff } from '../parts/diff';
import { ConfirmButtons, openDialog } from './dialog';

export function confirmUndo(desk: Desk, choice: UndoChoice): void {
  const words = desk.t.undo;
  const work = async () => new Notice(words.done((await desk.perform(undo, choice)).undone.length));
  desk.attempt(async () => {
    const steps = await desk.perform(previewUndo, choice);
    openDialog(desk, words.title(steps.length), (dialog) => (
      <>
        {steps.map(({ entry, path, effect, patch }) => (
          <section key={entry.id} class="signoff-batch-item">
            <p>
              <strong>{path}</strong> <span class="signoff-byline">{effect}</span>
            </p>
            <Diff patch={patch} />
          </section>
        ))}
        <ConfirmButtons dialog={dialog} label={words.button} work={work} />
      </>
    ));
  });
}

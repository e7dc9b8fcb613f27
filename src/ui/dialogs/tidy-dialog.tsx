import { Notice } from 'obsidian';
import { useEffect, useState } from 'preact/hooks';
import { previewTidy, tidy, tidyLines, type TidyCounts } from '../../core/review/tidy/operations';
import { UNDO_DAYS } from '../../core/writes/log/undo-state';
import { useUi, type UiContext } from '../ui-context';
import { ConfirmButtons, Field, openDialog, type DialogHandle } from './dialog';

const AGES = [365, 90, UNDO_DAYS, 0];

export function tidyUp(ui: UiContext): void {
  openDialog(ui, ui.t.tidy.title, (dialog) => <TidyForm dialog={dialog} />);
}

function TidyForm({ dialog }: { dialog: DialogHandle }) {
  const ui = useUi();
  const words = ui.t.tidy;
  const [age, setAge] = useState(String(UNDO_DAYS));
  const [preview, setPreview] = useState<{ age: string; counts: TidyCounts } | undefined>(undefined);
  const choice = age === '' ? {} : { archive: true, olderThan: Number(age) };
  useEffect(() => {
    let isCurrent = true;
    ui.attempt(async () => {
      const counts = await ui.perform(previewTidy, choice);
      if (isCurrent) setPreview({ age, counts });
    });
    return () => void (isCurrent = false);
  }, [age]);

  const counts = preview?.age === age ? preview.counts : undefined;
  const work = () => ui.perform(tidy, choice).then(() => new Notice(words.done));
  return (
    <>
      <Field label={words.which}>
        <select class="dropdown" value={age} onChange={(event) => setAge(event.currentTarget.value)}>
          <option value="">{words.none}</option>
          {AGES.map((days) => (
            <option key={days} value={days}>
              {words.olderThan(days)}
            </option>
          ))}
        </select>
      </Field>
      <div aria-live="polite">
        {(counts ? tidyLines(counts, ui.t) : [ui.t.dashboard.loading]).map((line) => (
          <p key={line}>{line}</p>
        ))}
      </div>
      <ConfirmButtons
        dialog={dialog}
        label={words.title}
        disabled={!counts || counts.rolled + counts.archived === 0}
        work={work}
      />
    </>
  );
}

import { Notice } from 'obsidian';
import { useState } from 'preact/hooks';
import { addLogEntry } from '../../core/writes/log/operations';
import { useUi, type UiContext } from '../ui-context';
import { ConfirmButtons, Field, openDialog, type DialogHandle } from './dialog';

export function addToLog(ui: UiContext): void {
  const path = ui.app.workspace.getActiveFile()?.path;
  openDialog(ui, ui.t.dialogs.logEntry.title, (dialog) => <LogEntryForm dialog={dialog} path={path} />);
}

function LogEntryForm({ dialog, path }: { dialog: DialogHandle; path?: string }) {
  const ui = useUi();
  const words = ui.t.dialogs.logEntry;
  const [text, setText] = useState('');
  const [isAboutNote, setIsAboutNote] = useState(true);
  const add = async () => {
    await ui.perform(addLogEntry, { text, paths: path && isAboutNote ? [path] : [] });
    new Notice(words.done);
  };
  return (
    <>
      <Field label={words.text}>
        <textarea
          data-autofocus
          rows={3}
          value={text}
          onInput={(event) => setText(event.currentTarget.value)}
        />
      </Field>
      {path && (
        <label class="signoff-choice">
          <input type="checkbox" checked={isAboutNote} onChange={() => setIsAboutNote(!isAboutNote)} />
          {words.about(path)}
        </label>
      )}
      <ConfirmButtons dialog={dialog} label={words.confirm} disabled={text.trim() === ''} work={add} />
    </>
  );
}

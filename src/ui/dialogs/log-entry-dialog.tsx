import { Notice } from 'obsidian';
import { useState } from 'preact/hooks';
import { addLogEntry } from '../../core/writes/log/operations';
import { useDesk, type Desk } from '../desk';
import { ConfirmButtons, Field, openDialog, type DialogHandle } from './dialog';

export function addToLog(desk: Desk): void {
  const path = desk.app.workspace.getActiveFile()?.path;
  openDialog(desk, desk.t.dialogs.logEntry.title, (dialog) => <LogEntryForm dialog={dialog} path={path} />);
}

function LogEntryForm({ dialog, path }: { dialog: DialogHandle; path?: string }) {
  const desk = useDesk();
  const words = desk.t.dialogs.logEntry;
  const [text, setText] = useState('');
  const [isAboutNote, setIsAboutNote] = useState(true);
  const add = async () => {
    await desk.perform(addLogEntry, { text, paths: path && isAboutNote ? [path] : [] });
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

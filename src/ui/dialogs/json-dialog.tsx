import { useEffect, useRef, useState } from 'preact/hooks';
import { openJsonFile, problemInJson, saveJsonFile } from '../../core/writes/config/json-files';
import { Callout } from '../parts/messages';
import { useUi, type UiContext } from '../ui-context';
import { ConfirmButtons, openDialog, type DialogHandle } from './dialog';

export function editJson(ui: UiContext, path: string): void {
  ui.attempt(async () => {
    const file = await ui.perform(openJsonFile, { path });
    openDialog(ui, path, (dialog) => <JsonForm dialog={dialog} path={path} {...file} />);
  });
}

function JsonForm(props: { dialog: DialogHandle; path: string; text: string; base: string }) {
  const { dialog, path, base } = props;
  const ui = useUi();
  const words = ui.t.dialogs.json;
  const [text, setText] = useState(props.text);
  const editor = useRef<HTMLTextAreaElement>(null);
  const problem = problemInJson(path, text, ui.monitor.snapshot.control?.mapPath ?? null);

  const selectLine = (line: number) => {
    const lines = text.split('\n');
    const start = lines.slice(0, line - 1).reduce((sum, each) => sum + each.length + 1, 0);
    editor.current?.focus();
    // A selection made by script does not scroll into view by itself.
    if (editor.current) editor.current.scrollTop = (editor.current.scrollHeight * (line - 4)) / lines.length;
    editor.current?.setSelectionRange(start, start + (lines[line - 1]?.length ?? 0));
  };
  useEffect(() => void (problem && selectLine(problem.line)), []);
  return (
    <>
      <textarea
        ref={editor}
        class="signoff-source"
        aria-label={path}
        rows={16}
        spellcheck={false}
        autocapitalize="off"
        value={text}
        onInput={(event) => setText(event.currentTarget.value)}
      />
      {problem && (
        <Callout tone="warning">
          <button type="button" class="signoff-plain" onClick={() => selectLine(problem.line)}>
            {ui.t.input.at(problem.line, problem.column, problem.cause(ui.t))}
          </button>
        </Callout>
      )}
      <ConfirmButtons
        dialog={dialog}
        label={words.confirm}
        disabled={problem !== undefined || text === props.text}
        work={() => ui.perform(saveJsonFile, { path, text, base })}
      />
    </>
  );
}

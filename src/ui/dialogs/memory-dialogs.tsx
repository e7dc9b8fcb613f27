import { Notice } from 'obsidian';
import { useState } from 'preact/hooks';
import { promoteHot } from '../../core/assistant/memory/promote';
import { remember, whereRemembered, type Remembered } from '../../core/assistant/memory/remember';
import type { StoreUsage } from '../../core/assistant/memory/usage';
import { shorten } from '../../core/base/text/inert';
import { useUi, type UiContext } from '../ui-context';
import { useAsync } from '../use-async';
import { ConfirmButtons, Field, openDialog, type DialogHandle } from './dialog';
import { reviewRecords } from './review/review-dialog';

type Entries = StoreUsage['entries'];

export function rememberSomething(ui: UiContext): void {
  openDialog(ui, ui.t.memory.remember, (dialog) => <RememberForm dialog={dialog} />);
}

export function promoteEntries(ui: UiContext, entries: Entries): void {
  openDialog(ui, ui.t.memory.promote, (dialog) => <PromoteForm dialog={dialog} entries={entries} />);
}

/** An entry that an agent has already proposed is opened for review. */
function announce(ui: UiContext, { outcome, id, message }: Remembered): void {
  if (outcome !== 'written' && id) reviewRecords(ui, [id]);
  else new Notice(message);
}

function RememberForm({ dialog }: { dialog: DialogHandle }) {
  const ui = useUi();
  const words = ui.t.memory;
  const [text, setText] = useState('');
  const [kind, setKind] = useState('inbox');
  const [title, setTitle] = useState('');
  const request = { text, kind, title: title.trim() || undefined };
  const { result: path } = useAsync(() => ui.perform(whereRemembered, request), [text, kind, title]);
  const file = async () => announce(ui, await ui.perform(remember, request));
  return (
    <>
      <Field label={words.text}>
        <textarea
          data-autofocus
          rows={4}
          value={text}
          onInput={(event) => setText(event.currentTarget.value)}
        />
      </Field>
      <Field label={words.kind}>
        <select class="dropdown" value={kind} onChange={(event) => setKind(event.currentTarget.value)}>
          {Object.entries(words.kinds).map(([value, label]) => (
            <option key={value} value={value}>
              {label}
            </option>
          ))}
        </select>
      </Field>
      <Field label={words.entryTitle}>
        <input type="text" value={title} onInput={(event) => setTitle(event.currentTarget.value)} />
      </Field>
      {path && <p class="signoff-byline">{words.goesTo(path)}</p>}
      <ConfirmButtons dialog={dialog} label={words.remember} disabled={text.trim() === ''} work={file} />
    </>
  );
}

function PromoteForm({ dialog, entries }: { dialog: DialogHandle; entries: Entries }) {
  const ui = useUi();
  const words = ui.t.memory;
  const [chosen, setChosen] = useState<string[]>([]);
  const [to, setTo] = useState('memory');
  const toggle = (id: string) =>
    setChosen((ids) => (ids.includes(id) ? ids.filter((each) => each !== id) : [...ids, id]));
  const promote = async () => announce(ui, await ui.perform(promoteHot, { entries: chosen, to }));
  return (
    <>
      <Field label={words.to}>
        <input type="text" value={to} onInput={(event) => setTo(event.currentTarget.value)} />
      </Field>
      {entries.map(({ id, text, date, author }) => (
        <label key={id} class="signoff-choice">
          <input type="checkbox" checked={chosen.includes(id)} onChange={() => toggle(id)} />
          <span>
            {shorten(text, 300)}
            <span class="signoff-byline">{[date, author].filter(Boolean).join(' · ')}</span>
          </span>
        </label>
      ))}
      <ConfirmButtons
        dialog={dialog}
        label={words.confirmPromote(chosen.length)}
        disabled={chosen.length === 0}
        work={promote}
      />
    </>
  );
}

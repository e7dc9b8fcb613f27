import { useState } from 'preact/hooks';
import { createJob } from '../../core/review/jobs/operations';
import { knownActions } from '../../core/review/jobs/risk';
import { useUi, type UiContext } from '../ui-context';
import { ConfirmButtons, Field, openDialog, type DialogHandle } from './dialog';

export function newJob(ui: UiContext): void {
  openDialog(ui, ui.t.dialogs.newJob.title, (dialog) => <NewJobForm dialog={dialog} />);
}

function NewJobForm({ dialog }: { dialog: DialogHandle }) {
  const ui = useUi();
  const words = ui.t.dialogs.newJob;
  const [intent, setIntent] = useState('');
  const [workspace, setWorkspace] = useState('');
  const [allowedActions, setAllowedActions] = useState(['read_files', 'write_files']);
  const actions = knownActions(ui.monitor.snapshot.control?.policy ?? {});
  const toggle = (action: string) =>
    setAllowedActions((chosen) =>
      chosen.includes(action) ? chosen.filter((each) => each !== action) : [...chosen, action],
    );

  const create = async () => {
    const contract = {
      intent,
      allowedActions,
      workspace: workspace.trim() || undefined,
      actor: { entrypoint: 'obsidian' },
    };
    ui.openNote((await ui.perform(createJob, { contract })).path);
  };
  return (
    <>
      <Field label={words.intent}>
        <textarea
          data-autofocus
          rows={3}
          value={intent}
          onInput={(event) => setIntent(event.currentTarget.value)}
        />
      </Field>
      {(['low', 'medium', 'high'] as const).map((risk) => (
        <fieldset key={risk} class="signoff-field signoff-checks">
          <legend class="signoff-label">{words.actions[risk]}</legend>
          {actions
            .filter((each) => each.risk === risk)
            .map(({ action }) => (
              <label key={action} class="signoff-choice">
                <input
                  type="checkbox"
                  checked={allowedActions.includes(action)}
                  onChange={() => toggle(action)}
                />
                {words.action(action)}
              </label>
            ))}
        </fieldset>
      ))}
      <Field label={words.workspace}>
        <input type="text" value={workspace} onInput={(event) => setWorkspace(event.currentTarget.value)} />
      </Field>
      <p class="signoff-byline">{words.hint}</p>
      <ConfirmButtons dialog={dialog} label={words.confirm} disabled={intent.trim() === ''} work={create} />
    </>
  );
}

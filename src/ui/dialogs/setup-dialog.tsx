import { Notice } from 'obsidian';
import { useState } from 'preact/hooks';
import { applySetup, previewSetup, setupIntro, type SetupSummary } from '../../core/app/setup/operations';
import { PRESETS, type Preset } from '../../core/app/setup/plan-setup';
import { Callout } from '../parts/messages';
import { useUi, type UiContext } from '../ui-context';
import { useAsync } from '../use-async';
import { CloseButton, ConfirmButtons, Field, openDialog, type DialogHandle } from './dialog';

export function setUpVault(ui: UiContext): void {
  openDialog(ui, ui.t.setup.title, (dialog) => <SetupForm dialog={dialog} />);
}

function SetupForm({ dialog }: { dialog: DialogHandle }) {
  const ui = useUi();
  const words = ui.t.setup;
  const [choice, setChoice] = useState<{ preset?: Preset; askFirst: boolean }>({ askFirst: false });
  const { result: plan, error } = useAsync(() => ui.perform(previewSetup, choice), [choice]);

  if (!plan && !error) return null;
  if (!plan || plan.changes.length === 0) {
    return (
      <>
        {plan && <p>{words.upToDate}</p>}
        <CloseButton dialog={dialog} error={error} />
      </>
    );
  }

  const apply = async () => {
    await ui.perform(applySetup, choice);
    new Notice(words.done);
  };
  return (
    <>
      <p>{setupIntro(plan, ui.t)}</p>
      {plan.preset && (
        <Field label={words.layout}>
          <select
            class="dropdown"
            value={plan.preset}
            onChange={(event) => setChoice({ ...choice, preset: PRESETS[event.currentTarget.selectedIndex] })}
          >
            {PRESETS.map((preset) => (
              <option key={preset} value={preset}>
                {words.presets[preset]}
              </option>
            ))}
          </select>
        </Field>
      )}
      {plan.asks && (
        <Question askFirst={choice.askFirst} onAnswer={(askFirst) => setChoice({ ...choice, askFirst })} />
      )}
      <PlanSummary plan={plan} />
      <ConfirmButtons dialog={dialog} label={words.confirm} work={apply} />
    </>
  );
}

function Question({ askFirst, onAnswer }: { askFirst: boolean; onAnswer: (askFirst: boolean) => void }) {
  const words = useUi().t.setup;
  const answers = [
    { value: false, label: words.agentsWrite, detail: words.agentsWriteDetail },
    { value: true, label: words.askFirst, detail: words.askFirstDetail },
  ];
  return (
    <fieldset class="signoff-field">
      <legend class="signoff-label">{words.question}</legend>
      {answers.map(({ value, label, detail }) => (
        <label key={label} class="signoff-choice">
          <input
            type="radio"
            name="signoff-ask-first"
            checked={askFirst === value}
            onChange={() => onAnswer(value)}
          />
          <span>
            {label}
            <span class="signoff-byline">{detail}</span>
          </span>
        </label>
      ))}
      <p class="signoff-byline">{words.honesty}</p>
    </fieldset>
  );
}

function PlanSummary({ plan: { routes, madeOnFirstUse, changes, remarks } }: { plan: SetupSummary }) {
  const words = useUi().t.setup;
  return (
    <>
      {remarks.map((remark) => (
        <Callout key={remark} tone="info">
          {remark}
        </Callout>
      ))}
      <table class="signoff-table">
        <caption class="signoff-label">{words.routes(routes.length)}</caption>
        <tbody>
          {routes.map(({ route, path, write, staleAfterDays }) => (
            <tr key={route}>
              <td>
                {path || (route === 'daily' ? words.daysInRoot : words.wholeVault)}{' '}
                <span class="signoff-byline">
                  {[
                    route,
                    staleAfterDays && words.staleAfter(staleAfterDays),
                    madeOnFirstUse.includes(route) && words.onFirstUse,
                  ]
                    .filter(Boolean)
                    .join(' · ')}
                </span>
              </td>
              <td>{words.modes[write]}</td>
            </tr>
          ))}
        </tbody>
      </table>
      <table class="signoff-table">
        <caption class="signoff-label">{words.files}</caption>
        <tbody>
          {changes.map(({ action, path }) => (
            <tr key={path}>
              <td>{path}</td>
              <td>{words.changes[action]}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </>
  );
}

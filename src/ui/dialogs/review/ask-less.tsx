import { useState } from 'preact/hooks';
import { allowMediumRisk, rateAction } from '../../../core/review/allow';
import type { Obstacle } from '../../../core/review/jobs/risk';
import type { Allowance } from '../../../core/review/proposals/allowance';
import { RISKS, type Risk } from '../../../core/vault/config/policy';
import { DecisionButton } from '../../parts/decision-button';
import { Callout } from '../../parts/messages';
import { useUi } from '../../ui-context';
import { Field, useSubmit } from '../dialog';

interface AllowChoiceProps {
  readonly allowance: Allowance;
  readonly isChosen: boolean;
  readonly onChange: (isChosen: boolean) => void;
}

/** "Always allow this here", with the change to the rules that approving then makes. */
export function AllowChoice({
  allowance: { route, writes, approvals },
  isChosen,
  onChange,
}: AllowChoiceProps) {
  const words = useUi().t.proposals.allow;
  const choice = (
    <label class="signoff-choice">
      <input type="checkbox" checked={isChosen} onChange={(event) => onChange(event.currentTarget.checked)} />
      <span>
        {words.title}
        {route && <span class="signoff-byline">{words.route(route.path, route.write === 'free')}</span>}
        {writes && <span class="signoff-byline">{words.writes(writes.agent, writes.entry)}</span>}
      </span>
    </label>
  );
  if (!approvals) return choice;
  return (
    <Callout tone="info" title={words.suggested(approvals)}>
      {choice}
    </Callout>
  );
}

/** Changes the setting that keeps such jobs waiting. The job on screen still takes its own decision. */
export function JobSetting({ obstacle, onSaved }: { obstacle: Obstacle; onSaved: () => Promise<void> }) {
  const ui = useUi();
  const words = ui.t.jobs;
  const [risk, setRisk] = useState<Risk | undefined>(undefined);
  const { isBusy, error, submit } = useSubmit();
  if (obstacle.kind !== 'unknown-action' && obstacle.kind !== 'medium') return null;
  const save = async () => {
    if (obstacle.kind === 'unknown-action' && risk)
      await ui.perform(rateAction, { action: obstacle.action, risk });
    else await ui.perform(allowMediumRisk, {});
    await onSaved();
  };
  const isAction = obstacle.kind === 'unknown-action';
  return (
    <div class="signoff-job-setting">
      {isAction && (
        <Field label={words.riskOf(obstacle.action)}>
          <select
            class="dropdown"
            value={risk ?? ''}
            onChange={(event) => setRisk(RISKS[event.currentTarget.selectedIndex - 1])}
          >
            <option value="">{words.notRated}</option>
            {RISKS.map((each) => (
              <option key={each} value={each}>
                {words.risks[each]}
              </option>
            ))}
          </select>
        </Field>
      )}
      <DecisionButton disabled={isBusy || (isAction && !risk)} onClick={() => submit(save)}>
        {isAction ? words.saveRisk : words.allowMedium}
      </DecisionButton>
      {error && <Callout tone="error">{error}</Callout>}
    </div>
  );
}

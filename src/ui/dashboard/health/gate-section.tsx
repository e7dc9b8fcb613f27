import { Notice } from 'obsidian';
import { MINUTE } from '../../../core/base/time-units';
import { verifyFacts } from '../../../core/review/facts/operations';
import { judgeGate } from '../../../core/review/gate/gate';
import {
  worstOf,
  type DomainRating,
  type Freshness,
  type OutsideResult,
} from '../../../core/review/gate/rate-domains';
import { keyToVerify } from '../../../core/review/gate/reasons';
import { canonicalPath } from '../../../core/vault/config/rights';
import { DecisionButton } from '../../parts/decision-button';
import { FileLink } from '../../parts/file-link';
import { Icon } from '../../parts/icon';
import { Group } from '../../parts/list/group';
import { VirtualList } from '../../parts/list/virtual-list';
import { useSnapshot, useUi } from '../../ui-context';
import { useMinute } from '../../use-minute';

const LOOKS = {
  OK: { icon: 'check', tone: 'good' },
  WARN: { icon: 'alert-triangle', tone: 'warning' },
  WARN_HIGH: { icon: 'alert-octagon', tone: 'error' },
} as const;

export function GateSection({ freshness: { hasFacts, domains } }: { freshness: Freshness }) {
  const { t } = useUi();
  const shown = hasFacts ? domains.filter(({ facts, reasons }) => facts + reasons.length > 0) : [];
  const worst = worstOf(shown);
  return (
    <Group
      title={t.facts.gate.title}
      items={shown}
      keyOf={({ domain }) => domain}
      {...LOOKS[worst]}
      startsOpen={worst !== 'OK' || shown.length <= 3}
    >
      {(rating) => <DomainItem rating={rating} />}
    </Group>
  );
}

function DomainItem({ rating }: { rating: DomainRating }) {
  const ui = useUi();
  const words = ui.t.facts.gate;
  const { control } = useSnapshot();
  const { domain, status, reasons, facts, unchecked, outside } = rating;
  const held = (['medium', 'high'] as const).find(
    (risk) => judgeGate([rating], { risk }, control?.policy ?? {}).holds,
  );
  const keys = [...new Set(reasons.flatMap((reason) => keyToVerify(reason) ?? []))];
  const verify = (label: string, chosen: string[]) => (
    <div class="signoff-actions">
      <DecisionButton
        onClick={() =>
          ui.attempt(async () => {
            const { missing } = await ui.perform(verifyFacts, { keys: chosen, domain });
            const { verified, stillMissing } = ui.t.facts;
            new Notice(
              missing.length > 0 ? `${verified(chosen)}. ${stillMissing(missing)}` : verified(chosen),
            );
          })
        }
      >
        {label}
      </DecisionButton>
    </div>
  );

  return (
    <div class="signoff-item signoff-domain">
      <div class="signoff-item-head">
        <FileLink path={control ? canonicalPath(control) : ''} class="signoff-item-title">
          {domain}
        </FileLink>
        <span class={`signoff-status is-${LOOKS[status].tone}`}>
          <Icon name={LOOKS[status].icon} />
          {words.statuses[status]}
        </span>
      </div>
      <span class="signoff-byline">
        {[words.counts(facts, unchecked.length), ...(held ? [words.holds[held]] : [])].join(' · ')}
      </span>
      {reasons.length > 0 && (
        <VirtualList items={reasons} keyOf={({ handoff, key, message }) => [handoff, key, message].join()}>
          {(reason) => {
            const key = keyToVerify(reason);
            return (
              <div class="signoff-reason">
                {reason.key !== undefined && (
                  <span class="signoff-fact">{ui.t.facts.fact(reason.key, reason.value ?? '')}</span>
                )}
                <FileLink path={reason.path} class="signoff-item-text">
                  {reason.message}
                </FileLink>
                {key !== undefined && verify(words.verify, [key])}
              </div>
            );
          }}
        </VirtualList>
      )}
      {keys.length > 1 && verify(words.verifyAll(keys.length), keys)}
      {outside.length > 0 && (
        <VirtualList items={outside} keyOf={({ path, machine }) => `${machine} ${path}`}>
          {(result) => <OutsideLine {...result} />}
        </VirtualList>
      )}
    </div>
  );
}

function OutsideLine({ path, machine, state, checkedAt }: OutsideResult) {
  const { t } = useUi();
  const minutes = Math.floor((useMinute() - Date.parse(checkedAt)) / MINUTE);
  const age = minutes < 1 ? undefined : t.dashboard.age(minutes);
  return <p class="signoff-item-text">{t.facts.gate.outside(path, machine, state === 'found', age)}</p>;
}

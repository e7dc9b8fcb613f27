import { useEffect, useMemo, useState } from 'preact/hooks';
import { filterBy } from '../../../core/base/text/filter';
import type { HealthFinding, RuleName, Severity } from '../../../core/health/finding';
import { dismissalKey } from '../../../core/monitoring/dismissals';
import type { Catalogue } from '../../../locales/catalogue';
import { useSubmit } from '../../dialogs/dialog';
import { Group } from '../../parts/list/group';
import { Loading } from '../../parts/loading';
import { Callout, Empty } from '../../parts/messages';
import { useSnapshot, useUi } from '../../ui-context';
import { DismissedItem, FindingItem } from './finding-item';

const SEVERITY_ICONS = { error: 'alert-octagon', warning: 'alert-triangle', info: undefined } as const;
/** With no more findings than this, all are shown at once. */
const FEW = 12;

/** Lists the health findings. As a preview before set-up, it offers nothing that would compete with setting up. */
export function Findings({ isPreview = false }) {
  const { t, monitor } = useUi();
  const words = t.dashboard.health;
  const { health } = useSnapshot();
  const [filter, setFilter] = useState('');
  useEffect(() => monitor.watchHealth(), [monitor]);
  const findings = useMemo(() => matching(t, health?.findings ?? [], filter), [health, filter]);
  const groups = useMemo(() => byRule(findings), [findings]);
  if (!health) return <Loading label={words.checking} />;

  const total = health.findings.length;
  return (
    <>
      {!health.complete && <Callout tone="info">{words.stillIndexing}</Callout>}
      {total === 0 && health.complete && (
        <Empty icon="heart-pulse" title={words.empty} hint={words.emptyHint(health.notes)} />
      )}
      {total > 0 && isPreview && <p class="signoff-hint">{words.total(total, health.notes)}</p>}
      {total > 0 && !isPreview && (
        <div class="signoff-filters">
          <input
            type="search"
            placeholder={words.filter}
            aria-label={words.filter}
            value={filter}
            onInput={(event) => setFilter(event.currentTarget.value)}
          />
          <span class="signoff-byline">
            {filter ? words.matching(findings.length, total) : words.total(total, health.notes)}
          </span>
        </div>
      )}
      {groups.map(({ rule, items, worst }) => (
        <Group
          key={rule}
          title={t.health.rules[rule]}
          items={items}
          keyOf={dismissalKey}
          tone={worst}
          icon={SEVERITY_ICONS[worst]}
          startsOpen={worst === 'error' || filter !== '' || findings.length <= FEW}
        >
          {(finding) => <FindingItem finding={finding} />}
        </Group>
      ))}
      <Group
        title={words.dismissed}
        keyOf={dismissalKey}
        items={matching(t, health.dismissed, filter)}
        startsOpen={false}
      >
        {(finding) => <DismissedItem finding={finding} />}
      </Group>
      {!isPreview && <SecretScanOffer />}
    </>
  );
}

/** Groups findings by rule. A report already has each rule's together, the most severe first. */
function byRule(findings: readonly HealthFinding[]) {
  const groups: { rule: RuleName; worst: Severity; items: HealthFinding[] }[] = [];
  for (const finding of findings) {
    const last = groups[groups.length - 1];
    if (last?.rule === finding.rule) last.items.push(finding);
    else groups.push({ rule: finding.rule, worst: finding.severity, items: [finding] });
  }
  return groups;
}

function SecretScanOffer() {
  const ui = useUi();
  const words = ui.t.dashboard.health;
  const { isBusy, submit } = useSubmit();
  if (ui.secrets.isComplete) return null;
  return (
    <button
      type="button"
      class="signoff-plain signoff-more"
      disabled={isBusy}
      onClick={() => submit(() => ui.scanForSecrets())}
    >
      {isBusy ? words.checking : words.scanForSecrets}
    </button>
  );
}

function matching<Item extends HealthFinding>(
  t: Catalogue,
  findings: readonly Item[],
  filter: string,
): readonly Item[] {
  const passes = filterBy(filter);
  return findings.filter(({ rule, path, message }) => passes(t.health.rules[rule], rule, path, message));
}

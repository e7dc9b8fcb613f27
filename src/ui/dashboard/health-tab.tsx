import { useEffect, useMemo, useState } from 'preact/hooks';
import type { Overview } from '../../core/dashboard/overview';
import { keyOf } from '../../core/health/dismissals';
import { RULES, SEVERITIES, type Finding } from '../../core/health/finding';
import { useDesk, useSnapshot } from '../desk';
import { useSubmit } from '../dialogs/dialog';
import { Group } from '../parts/group';
import { Callout, Empty } from '../parts/messages';
import { DismissedItem, FindingItem } from './finding-item';
import { GateSection } from './gate-section';
import { MemorySection } from './memory-section';

const SEVERITY_ICONS = { error: 'alert-octagon', warning: 'alert-triangle', info: undefined } as const;
/** With no more findings than this, all are shown at once. */
const FEW = 12;

export function HealthTab({ overview }: { overview: Overview }) {
  return (
    <>
      <GateSection freshness={overview.freshness} />
      <MemorySection />
      <Findings />
    </>
  );
}

function Findings() {
  const { t, monitor } = useDesk();
  const words = t.dashboard.health;
  const { health } = useSnapshot();
  const [filter, setFilter] = useState('');
  useEffect(() => monitor.watchHealth(), [monitor]);
  const findings = useMemo(() => matching(health?.findings ?? [], filter), [health, filter]);
  if (!health) return <p class="signoff-hint">{words.checking}</p>;

  const total = health.findings.length;
  return (
    <>
      {!health.complete && <Callout tone="info">{words.stillIndexing}</Callout>}
      {total === 0 && health.complete && (
        <Empty icon="heart-pulse" title={words.empty} hint={words.emptyHint(health.notes)} />
      )}
      {total > 0 && (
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
      {RULES.map((rule) => {
        const items = findings.filter((finding) => finding.rule === rule);
        const worst = [...SEVERITIES]
          .reverse()
          .find((severity) => items.some((item) => item.severity === severity));
        return (
          <Group
            key={rule}
            title={t.health.rules[rule]}
            items={items}
            tone={worst}
            icon={worst && SEVERITY_ICONS[worst]}
            startsOpen={worst === 'error' || filter !== '' || findings.length <= FEW}
          >
            {(finding) => <FindingItem key={keyOf(finding)} finding={finding} />}
          </Group>
        );
      })}
      <Group title={words.dismissed} items={matching(health.dismissed, filter)} startsOpen={false}>
        {(finding) => <DismissedItem key={keyOf(finding)} finding={finding} />}
      </Group>
      <SecretScanOffer />
    </>
  );
}

function SecretScanOffer() {
  const desk = useDesk();
  const words = desk.t.dashboard.health;
  const { isBusy, submit } = useSubmit();
  if (desk.secrets.isWhole) return null;
  return (
    <button
      type="button"
      class="signoff-plain signoff-more"
      disabled={isBusy}
      onClick={() => submit(() => desk.scanForSecrets())}
    >
      {isBusy ? words.checking : words.scanForSecrets}
    </button>
  );
}

function matching<Item extends Finding>(findings: readonly Item[], filter: string): readonly Item[] {
  const words = filter.normalize('NFC').toLowerCase().split(/\s+/).filter(Boolean);
  if (words.length === 0) return findings;
  return findings.filter(({ path, message }) => {
    const text = `${path} ${message}`.toLowerCase();
    return words.every((word) => text.includes(word));
  });
}

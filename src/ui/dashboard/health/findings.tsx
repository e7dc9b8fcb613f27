import { useEffect, useMemo, useRef, useState } from 'preact/hooks';
import { filterBy } from '../../../core/base/text/filter';
import type { HealthFinding, RuleName, Severity } from '../../../core/health/finding';
import { dismissalKey } from '../../../core/monitoring/dismissals';
import type { Catalogue } from '../../../locales/catalogue';
import { useSubmit } from '../../dialogs/dialog';
import { Group } from '../../parts/list/group';
import { Loading } from '../../parts/loading';
import { Callout, Empty } from '../../parts/messages';
import { useSnapshot, useUi } from '../../ui-context';
import { DismissedItem, RepairButton, repairsOf } from './finding-item';
import { RowGroup } from './row-group';
import { useNewFindings } from './use-new-findings';

/** With no more findings than this, all are shown at once. */
const FEW = 12;

/** Lists the health findings. As a preview before set-up, it offers nothing that would compete with setting up. */
export function Findings({ isPreview = false }) {
  const { t, monitor } = useUi();
  const words = t.dashboard.health;
  const { health } = useSnapshot();
  const [filter, setFilter] = useState('');
  useEffect(() => monitor.watchHealth(), [monitor]);
  const place = useRef<HTMLDivElement>(null);
  const { fresh, behind } = useNewFindings(health, place);
  const { main, minor, news, groups, repairable } = useMemo(() => {
    const found = matching(t, health?.findings ?? [], filter);
    const isNew = new Set(fresh);
    const main = found.filter(({ minor }) => !minor);
    return {
      main,
      repairable: isPreview ? 0 : repairsOf(main).length,
      minor: found.filter(({ minor }) => minor),
      news: main.filter((finding) => isNew.has(finding)),
      groups: byRule(main.filter((finding) => !isNew.has(finding))),
    };
  }, [health, fresh, filter]);
  if (!health) return <Loading label={words.checking} />;

  const all = health.findings.length;
  const total = filter ? all : main.length;
  return (
    <div ref={place}>
      {!health.complete && <Callout tone="info">{words.stillIndexing}</Callout>}
      {total === 0 && health.complete && (
        <Empty
          icon="heart-pulse"
          title={all > 0 ? words.onlyMinor : words.empty}
          hint={words.emptyHint(health.notes)}
        />
      )}
      {total > 0 && isPreview && <p class="signoff-hint">{words.total(total, health.notes)}</p>}
      {all > 0 && !isPreview && (
        <div class="signoff-filters">
          <input
            type="search"
            placeholder={words.filter}
            aria-label={words.filter}
            value={filter}
            onInput={(event) => setFilter(event.currentTarget.value)}
          />
          <span class="signoff-byline">
            {filter ? words.matching(main.length + minor.length, all) : words.total(total, health.notes)}
          </span>
        </div>
      )}
      <RowGroup title={words.fresh} findings={news} behind={behind} startsOpen />
      {repairable > 1 && (
        <div class="signoff-item">
          <p class="signoff-item-text">{words.clearTargets}</p>
          <div class="signoff-actions">
            <RepairButton findings={main} />
          </div>
        </div>
      )}
      {groups.map(({ rule, items, worst }) => (
        <RowGroup
          key={rule}
          title={t.health.rules[rule]}
          findings={items}
          severity={worst}
          startsOpen={worst === 'error' || filter !== '' || main.length <= FEW}
        />
      ))}
      <RowGroup title={words.minor} findings={minor} startsOpen={filter !== ''} />
      <Group
        title={words.dismissed}
        keyOf={dismissalKey}
        items={matching(t, health.dismissed, filter)}
        startsOpen={false}
      >
        {(finding) => <DismissedItem finding={finding} />}
      </Group>
      {!isPreview && <TextScanOffer />}
    </div>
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

function TextScanOffer() {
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
  if (filter === '') return findings;
  const passes = filterBy(filter);
  return findings.filter(({ rule, path, message }) => passes(t.health.rules[rule], rule, path, message));
}

import type { RenderableProps } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import { lazy } from '../../../core/base/lazy';
import type { HealthFinding, Severity } from '../../../core/health/finding';
import { pathsIn, rowKey, rowsOf, type Row } from '../../../core/health/rows';
import type { ChangeSet } from '../../../core/history/sets/change-sets';
import { dismissalKey } from '../../../core/monitoring/dismissals';
import { openReview } from '../../changes/open-review';
import { authorName } from '../../changes/set-labels';
import { IconButton } from '../../parts/icon';
import { Group } from '../../parts/list/group';
import { useUi } from '../../ui-context';
import { FindingItem, RepairButton, showFindingMenu } from './finding-item';

const SEVERITY_ICONS = { error: 'alert-octagon', warning: 'alert-triangle', info: undefined } as const;

interface Props {
  readonly title: string;
  readonly findings: readonly HealthFinding[];
  readonly severity?: Severity;
  readonly startsOpen: boolean;
  readonly behind?: ReadonlyMap<HealthFinding, ChangeSet>;
}

/** A row, or one finding of a row that has been unfolded. */
interface Line {
  readonly key: string;
  readonly row: Row;
  readonly isPart?: boolean;
}

/** Lists findings with one row for each cause. */
export function RowGroup({ title, findings, severity, startsOpen, behind }: Props) {
  const [unfolded, setUnfolded] = useState<readonly string[]>([]);
  const rows = useMemo(() => lazy(() => rowsOf(findings)), [findings]);
  const lines = useMemo(
    () =>
      lazy(() =>
        rows().flatMap((row): Line[] => {
          const key = row.length > 1 ? rowKey(row) : dismissalKey(row[0]);
          const parts = unfolded.includes(key) ? row : [];
          return [
            { key, row },
            ...parts.map((part): Line => ({ key: dismissalKey(part), row: [part], isPart: true })),
          ];
        }),
      ),
    [rows, unfolded],
  );
  const toggle = (key: string) =>
    setUnfolded(unfolded.includes(key) ? unfolded.filter((each) => each !== key) : [...unfolded, key]);
  return (
    <Group
      title={title}
      items={{ count: findings.length, make: lines }}
      keyOf={({ key }) => key}
      tone={severity}
      icon={severity && SEVERITY_ICONS[severity]}
      startsOpen={startsOpen}
    >
      {({ key, row, isPart }) => {
        const sets = new Set(row.map((finding) => behind?.get(finding)));
        const [set] = sets;
        const source = set && sets.size === 1 && <CausedBy set={set} />;
        return row.length > 1 ? (
          <CauseItem row={row} isUnfolded={unfolded.includes(key)} toggle={() => toggle(key)}>
            {source}
          </CauseItem>
        ) : (
          <div class={isPart ? 'signoff-row-part' : undefined}>
            <FindingItem finding={row[0]}>{source}</FindingItem>
          </div>
        );
      }}
    </Group>
  );
}

function CauseItem({
  row,
  isUnfolded,
  toggle,
  children,
}: RenderableProps<{ row: Row; isUnfolded: boolean; toggle: () => void }>) {
  const ui = useUi();
  const words = ui.t.dashboard.health;
  return (
    <div class="signoff-item">
      <div class="signoff-item-head">
        <span class="signoff-item-title signoff-cause">{row[0].cause}</span>
        <IconButton
          icon="more-horizontal"
          label={words.nextSteps}
          onClick={(event) => showFindingMenu(ui, event, row, [])}
        />
      </div>
      <p class="signoff-item-text">{words.inFiles(row.length, pathsIn(row).length)}</p>
      {children}
      <div class="signoff-actions">
        <RepairButton findings={row} />
        <button type="button" aria-expanded={isUnfolded} onClick={toggle}>
          {isUnfolded ? words.hideEach : words.showEach}
        </button>
      </div>
    </div>
  );
}

function CausedBy({ set }: { set: ChangeSet }) {
  const ui = useUi();
  const { t } = ui;
  return (
    <button
      type="button"
      class="signoff-plain signoff-caused-by"
      onClick={() => openReview(ui, { set: set.id })}
    >
      {t.dashboard.health.causedBy(authorName(t, set.actor), t.reviewTab.when(set.at, Date.now()))}
    </button>
  );
}

import { originName } from '../../core/app/views/origin-name';
import type { InboxItem } from '../../core/app/views/overview';
import type { RecordRow } from '../../core/app/views/record-view';
import { titleOf } from '../../core/base/paths';
import { shorten } from '../../core/base/text/inert';
import { reviewTogether } from '../dialogs/review/batch-dialog';
import { LineCounts } from '../parts/diff';
import { FileLink } from '../parts/file-link';
import { RecordActions } from '../parts/record-actions';
import { Age, Byline, RiskBadge, StatusLabel } from '../parts/record-labels';
import { useSnapshot, useUi } from '../ui-context';

export const keyOfRow = ({ kind, id }: RecordRow) => `${kind}:${id}`;

/** Shows a record in a list. `under` is the status of the group that it stands in, which is not repeated. */
export function RecordItem({
  row,
  withActions,
  under,
}: {
  row: RecordRow;
  withActions: boolean;
  under?: string;
}) {
  const text = row.remark ?? row.change?.reason;
  return (
    <div class="signoff-item">
      <div class="signoff-item-head">
        <FileLink path={row.path} class="signoff-item-title">
          {row.title}
        </FileLink>
        <Age since={row.since} />
      </div>
      <div class="signoff-item-meta">
        <RiskBadge row={row} />
        {row.change && <LineCounts {...row.change} />}
        {row.label !== under && <StatusLabel status={row.label} />}
        <Byline row={row} />
      </div>
      {text && <p class="signoff-item-text">{text}</p>}
      {withActions && <RecordActions row={row} inList />}
    </div>
  );
}

/** Shows the proposals of one job or run as a single item. */
export function BatchItem({ rows }: Pick<InboxItem, 'rows'>) {
  const ui = useUi();
  const { overview } = useSnapshot();
  const [first] = rows;
  const total = (side: 'added' | 'removed') =>
    rows.reduce((sum, { change }) => sum + (change?.[side] ?? 0), 0);
  const notes = new Set(rows.map(({ change }) => titleOf(change?.path ?? '')));
  const review = () =>
    reviewTogether(
      ui,
      rows.map(({ id }) => id),
    );
  return (
    <div class="signoff-item">
      <div class="signoff-item-head">
        <button type="button" class="signoff-plain signoff-item-title" onClick={review}>
          {ui.t.proposals.batch.item(
            rows.length,
            overview && originName(overview, first.change?.origin ?? ''),
          )}
        </button>
        <Age since={first.since} />
      </div>
      <div class="signoff-item-meta">
        <LineCounts added={total('added')} removed={total('removed')} />
        <span class="signoff-byline">{first.agent}</span>
      </div>
      <p class="signoff-item-text">{shorten([...notes].join(', '), 120)}</p>
      <div class="signoff-actions">
        <button type="button" class="mod-cta" onClick={review}>
          {ui.t.proposals.review}
        </button>
      </div>
    </div>
  );
}

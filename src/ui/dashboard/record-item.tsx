import type { ComponentChildren } from 'preact';
import type { RecordRow } from '../../core/dashboard/record-row';
import { nameOf } from '../../core/vault/paths';
import { FileLink } from '../parts/file-link';
import { RecordActions } from '../parts/record-actions';
import { Age, Byline, RiskBadge, StatusLabel } from '../parts/record-facts';

export function RecordItem({ row, withActions }: { row: RecordRow; withActions: boolean }) {
  return (
    <li class="signoff-item">
      <div class="signoff-item-head">
        <FileLink path={row.path} class="signoff-item-title">
          {row.title}
        </FileLink>
        <Age since={row.since} />
      </div>
      <div class="signoff-item-meta">
        <RiskBadge row={row} />
        <StatusLabel status={row.status} />
        <Byline row={row} />
      </div>
      {row.remark && <p class="signoff-item-text">{row.remark}</p>}
      {withActions && <RecordActions row={row} />}
    </li>
  );
}

/** A file in a record route that is not a record. */
export function FileItem({
  path,
  message,
  children,
}: {
  path: string;
  message: string;
  children?: ComponentChildren;
}) {
  return (
    <li class="signoff-item">
      <FileLink path={path} class="signoff-item-title">
        {nameOf(path)}
      </FileLink>
      <p class="signoff-item-text">{message}</p>
      {children}
    </li>
  );
}

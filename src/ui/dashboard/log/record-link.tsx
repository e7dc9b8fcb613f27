import type { ComponentChildren } from 'preact';
import { FileLink, presentPath } from '../../parts/file-link';
import { openRecord } from '../../open-record';
import { useSnapshot, useUi } from '../../ui-context';

interface Props {
  readonly id: string;
  /** Where its note was when the entry was made. */
  readonly path: string;
  readonly children: ComponentChildren;
}

/** Links to a record, also after its note was renamed, archived or rolled into a month note. */
export function RecordLink({ id, path: logged, children }: Props) {
  const ui = useUi();
  const { overview } = useSnapshot();
  const path = presentPath(ui, logged) ?? overview?.rows.find((row) => row.id === id)?.path;
  if (path) {
    return (
      <FileLink path={path} class="signoff-item-text">
        {children}
      </FileLink>
    );
  }
  // Month notes are large, so they are searched only when the person asks.
  return (
    <button
      type="button"
      class="signoff-plain signoff-item-text"
      onClick={(event) => openRecord(ui, id, event)}
    >
      {children}
    </button>
  );
}

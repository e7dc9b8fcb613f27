import type { Overview } from '../../core/app/views/overview';
import type { RecordRow } from '../../core/app/views/record-view';
import { newJob } from '../dialogs/new-job-dialog';
import { Group } from '../parts/list/group';
import { keyByPath } from '../parts/list/virtual-list';
import { Empty } from '../parts/messages';
import { useUi } from '../ui-context';
import { keyOfRow, RecordItem } from './record-item';
import { SkippedItem } from './skipped-item';

export function JobsTab({ overview: { rows, left } }: { overview: Overview }) {
  const ui = useUi();
  const { jobs: words } = ui.t.dashboard;
  const open = rows.filter((row) => !row.isFinished);
  // A draft is the one thing that the person can act on and the Inbox does not list.
  const item = (row: RecordRow) => <RecordItem row={row} withActions={row.status === 'draft'} />;

  return (
    <>
      {rows.length === 0 && <NoRecords />}
      <Group
        title={words.openJobs}
        keyOf={keyOfRow}
        items={open.filter((row) => row.kind === 'job')}
        startsOpen
      >
        {item}
      </Group>
      <Group
        title={words.openHandoffs}
        keyOf={keyOfRow}
        items={open.filter((row) => row.kind === 'handoff')}
        startsOpen
      >
        {item}
      </Group>
      <Group
        title={words.openProposals}
        keyOf={keyOfRow}
        items={open.filter((row) => row.kind === 'proposal')}
        startsOpen
      >
        {item}
      </Group>
      <Group
        title={words.finished}
        keyOf={keyOfRow}
        items={rows.filter((row) => row.isFinished)}
        startsOpen={open.length === 0}
      >
        {item}
      </Group>
      <Group title={words.left} items={left} keyOf={keyByPath} startsOpen={false}>
        {(file) => <SkippedItem file={file} />}
      </Group>
    </>
  );
}

export function NoRecords() {
  const ui = useUi();
  const { jobs: words } = ui.t.dashboard;
  return (
    <Empty icon="clipboard-list" title={words.empty} hint={words.emptyHint}>
      <button type="button" onClick={() => newJob(ui)}>
        {ui.t.dialogs.newJob.title}
      </button>
    </Empty>
  );
}

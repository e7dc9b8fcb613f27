import type { Overview } from '../../core/app/views/overview';
import type { RecordRow } from '../../core/app/views/record-view';
import { takeInDrops } from '../../core/review/decisions/operations';
import { newJob } from '../dialogs/new-job-dialog';
import { DecisionButton } from '../parts/decision-button';
import { FileItem } from '../parts/file-item';
import { Group } from '../parts/list/group';
import { keyByPath } from '../parts/list/virtual-list';
import { Empty } from '../parts/messages';
import { useUi } from '../ui-context';
import { keyOfRow, RecordItem } from './record-item';

export function JobsTab({ overview: { rows, left } }: { overview: Overview }) {
  const ui = useUi();
  const { jobs: words } = ui.t.dashboard;
  const open = rows.filter((row) => !row.isFinished);
  // A draft is the one thing that the person can act on and the Inbox does not list.
  const item = (row: RecordRow) => <RecordItem row={row} withActions={row.status === 'draft'} />;
  const takeIn = (path: string) =>
    ui.attempt(async () => {
      const [problem] = (await ui.perform(takeInDrops, { paths: [path] })).problems;
      if (problem) throw new Error(problem.message);
    });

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
        {({ path, reason }) => (
          <FileItem about={{ path, message: words.leftBecause[reason] }}>
            {reason !== 'repeat' && (
              <div class="signoff-actions">
                <DecisionButton onClick={() => takeIn(path)}>{words.takeIn}</DecisionButton>
              </div>
            )}
          </FileItem>
        )}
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

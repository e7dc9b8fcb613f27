import type { Overview } from '../../core/dashboard/overview';
import type { RecordRow } from '../../core/dashboard/record-row';
import { takeInDrops } from '../../core/records/operations';
import { useDesk } from '../desk';
import { newJob } from '../dialogs/new-job-dialog';
import { Group } from '../parts/group';
import { Empty } from '../parts/messages';
import { FileItem, RecordItem } from './record-item';

const FINISHED = ['done', 'cancelled', 'accepted', 'applied', 'folded', 'rejected', 'archived'];
const isFinished = ({ status, step }: RecordRow) => FINISHED.includes(status) && !step;

export function JobsTab({ overview: { rows, left } }: { overview: Overview }) {
  const desk = useDesk();
  const { jobs: words } = desk.t.dashboard;
  const open = rows.filter((row) => !isFinished(row));
  // A draft is the one thing that the person can act on and the Inbox does not list.
  const item = (row: RecordRow) => (
    <RecordItem key={`${row.kind}:${row.id}`} row={row} withActions={row.status === 'draft'} />
  );
  const takeIn = (path: string) =>
    desk.attempt(async () => {
      const [problem] = (await desk.perform(takeInDrops, { paths: [path] })).problems;
      if (problem) throw new Error(problem.message);
    });

  return (
    <>
      {rows.length === 0 && (
        <Empty icon="clipboard-list" title={words.empty} hint={words.emptyHint}>
          <button type="button" onClick={() => newJob(desk)}>
            {desk.t.dialogs.newJob.title}
          </button>
        </Empty>
      )}
      <Group title={words.openJobs} items={open.filter((row) => row.kind === 'job')} startsOpen>
        {item}
      </Group>
      <Group title={words.openHandoffs} items={open.filter((row) => row.kind === 'handoff')} startsOpen>
        {item}
      </Group>
      <Group title={words.openProposals} items={open.filter((row) => row.kind === 'proposal')} startsOpen>
        {item}
      </Group>
      <Group title={words.finished} items={rows.filter(isFinished)} startsOpen={open.length === 0}>
        {item}
      </Group>
      <Group title={words.left} items={left} startsOpen={false}>
        {({ path, reason }) => (
          <FileItem key={path} path={path} message={words.leftBecause[reason]}>
            {reason !== 'repeat' && (
              <div class="signoff-actions">
                <button type="button" onClick={() => takeIn(path)}>
                  {words.takeIn}
                </button>
              </div>
            )}
          </FileItem>
        )}
      </Group>
    </>
  );
}

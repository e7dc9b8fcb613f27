import { whySkipped, type SkippedFile } from '../../core/records/drops/skipped-file';
import { isReadAsDrop } from '../../core/records/record-files';
import { leaveDrops, takeInDrops } from '../../core/review/decisions/operations';
import { DecisionButton } from '../parts/decision-button';
import { FileItem } from '../parts/file-item';
import { Group } from '../parts/list/group';
import { keyByPath } from '../parts/list/virtual-list';
import { useUi } from '../ui-context';

/** A file in the folder of jobs or handoffs that made no record, and why. */
export function SkippedItem({ file, mayLeave = false }: { file: SkippedFile; mayLeave?: boolean }) {
  const ui = useUi();
  const { jobs: words } = ui.t.dashboard;
  const { path, reason, cause } = file;
  const mayTake = isReadAsDrop(path) && !cause && reason !== 'repeat' && reason !== 'misplaced';
  const takeIn = () =>
    ui.attempt(async () => {
      const [problem] = (await ui.perform(takeInDrops, { paths: [path] })).problems;
      if (problem) throw new Error(problem.message);
    });
  return (
    <FileItem about={{ path, message: whySkipped(ui.t, file) }}>
      {(mayTake || mayLeave) && (
        <div class="signoff-actions">
          {mayTake && <DecisionButton onClick={takeIn}>{words.takeIn}</DecisionButton>}
          {mayLeave && <LeaveButton files={[file]} label={words.leave} />}
        </div>
      )}
    </FileItem>
  );
}

/** The Inbox's one item for all files that may be work which nobody has seen. */
export function UnsettledFiles({ files }: { files: readonly SkippedFile[] }) {
  const { jobs: words } = useUi().t.dashboard;
  return (
    <>
      <Group title={words.left} items={files} keyOf={keyByPath} startsOpen={files.length <= 3}>
        {(file) => <SkippedItem file={file} mayLeave />}
      </Group>
      {files.length > 1 && (
        <div class="signoff-item">
          <div class="signoff-actions">
            <LeaveButton files={files} label={words.leaveAll(files.length)} />
          </div>
        </div>
      )}
    </>
  );
}

function LeaveButton({ files, label }: { files: readonly SkippedFile[]; label: string }) {
  const ui = useUi();
  const paths = files.map(({ path }) => path);
  return (
    <DecisionButton onClick={() => ui.attempt(() => ui.perform(leaveDrops, { paths }))}>
      {label}
    </DecisionButton>
  );
}

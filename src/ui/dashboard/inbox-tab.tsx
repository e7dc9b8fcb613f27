import type { Overview } from '../../core/dashboard/overview';
import { nameOf } from '../../core/vault/paths';
import { useDesk } from '../desk';
import { setUpVault } from '../dialogs/setup-dialog';
import { openFile } from '../parts/file-link';
import { Group, PagedList } from '../parts/group';
import { Callout, Empty } from '../parts/messages';
import { FileItem, RecordItem } from './record-item';

export function InboxTab({ overview }: { overview: Overview }) {
  const desk = useDesk();
  const { inbox: words } = desk.t.dashboard;
  const { problem, isSetUp, inbox, unreadable, activity } = overview;
  const isCalm = inbox.length === 0 && !problem && unreadable.length === 0;
  return (
    <>
      {problem && (
        <Callout tone="error" title={words.agentsBlocked}>
          <p>{problem.message}</p>
          <div class="signoff-actions">
            <button type="button" onClick={(event) => openFile(desk, problem.path, event)}>
              {words.openFile(nameOf(problem.path))}
            </button>
          </div>
        </Callout>
      )}
      {!isSetUp && !problem && (
        <Callout tone="info" title={words.notSetUp}>
          <p>{words.notSetUpHint}</p>
          <div class="signoff-actions">
            <button type="button" class="mod-cta" onClick={() => setUpVault(desk)}>
              {desk.t.setup.title}
            </button>
          </div>
        </Callout>
      )}
      {isCalm && <Empty icon="check-circle" title={words.empty} hint={words.emptyHint} />}
      <PagedList items={inbox}>
        {(row) => <RecordItem key={`${row.kind}:${row.id}`} row={row} withActions />}
      </PagedList>
      <Group title={words.unreadable} items={unreadable} icon="alert-triangle" tone="warning" startsOpen>
        {(file) => <FileItem key={file.path} {...file} />}
      </Group>
      {activity.length > 0 && <p class="signoff-footnote">{words.today(activity)}</p>}
    </>
  );
}

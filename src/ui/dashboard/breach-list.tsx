import { acceptChanges } from '../../core/monitoring/audit/accept';
import type { AuditFinding } from '../../core/monitoring/audit/audit-finding';
import { useDesk, type Desk } from '../desk';
import { ConfirmButtons, openDialog } from '../dialogs/dialog';
import { FileItem } from '../parts/file-item';
import { Age } from '../parts/record-facts';
import { byPath, VirtualList } from '../parts/virtual-list';

type Breaches = readonly AuditFinding[];

/** For the Inbox. Draws nothing when there are none. */
export function BreachList({ breaches }: { breaches: Breaches }) {
  const desk = useDesk();
  if (breaches.length === 0) return null;
  return (
    <>
      <VirtualList items={breaches} keyOf={byPath}>
        {(breach) => <BreachItem breach={breach} />}
      </VirtualList>
      {breaches.length > 1 && (
        <button type="button" class="signoff-plain signoff-more" onClick={() => confirmAll(desk, breaches)}>
          {desk.t.audit.acceptAll(breaches.length)}
        </button>
      )}
    </>
  );
}

function BreachItem({ breach }: { breach: AuditFinding }) {
  const desk = useDesk();
  return (
    <FileItem about={breach} corner={<Age since={new Date(breach.at).toISOString()} />}>
      <div class="signoff-actions">
        <button
          type="button"
          onClick={() => desk.attempt(() => desk.perform(acceptChanges, { changes: [breach] }))}
        >
          {desk.t.audit.accepted(1)}
        </button>
      </div>
    </FileItem>
  );
}

function confirmAll(desk: Desk, breaches: Breaches): void {
  const words = desk.t.audit;
  const label = words.acceptAll(breaches.length);
  const accept = () => desk.perform(acceptChanges, { changes: [...breaches] });
  openDialog(desk, label, (dialog) => (
    <>
      <p>{words.acceptAllHint}</p>
      <ConfirmButtons dialog={dialog} label={label} work={accept} />
    </>
  ));
}

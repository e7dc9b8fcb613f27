import type { Overview } from '../../core/app/views/overview';
import { nameOf } from '../../core/base/vault/paths';
import { useDesk, useSnapshot } from '../desk';
import { setUpVault } from '../dialogs/setup-dialog';
import { openFile } from '../parts/file-link';
import { Callout } from '../parts/messages';

export function SetUpOffer() {
  const desk = useDesk();
  const { inbox: words } = desk.t.dashboard;
  return (
    <Callout tone="info" title={words.notSetUp}>
      <p>{words.notSetUpHint}</p>
      <div class="signoff-actions">
        <button type="button" class="mod-cta" onClick={() => setUpVault(desk)}>
          {desk.t.setup.title}
        </button>
      </div>
    </Callout>
  );
}

export function MapProblem({ path, message }: NonNullable<Overview['problem']>) {
  const desk = useDesk();
  const { inbox: words } = desk.t.dashboard;
  const isMissing = useSnapshot().control?.problem?.kind === 'missing';
  return (
    <Callout tone="error" title={isMissing ? words.mapMissing : words.agentsBlocked}>
      <p>{message}</p>
      {isMissing && <p>{words.stillReadable}</p>}
      <div class="signoff-actions">
        <button type="button" onClick={(event) => openFile(desk, path, event)}>
          {words.openFile(nameOf(path))}
        </button>
      </div>
    </Callout>
  );
}

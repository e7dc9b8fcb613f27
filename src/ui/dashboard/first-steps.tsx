import type { Overview } from '../../core/app/views/overview';
import { nameOf } from '../../core/base/paths';
import { setUpVault } from '../dialogs/setup-dialog';
import { openFile } from '../parts/file-link';
import { Callout } from '../parts/messages';
import { useSnapshot, useUi } from '../ui-context';

export function SetUpOffer() {
  const ui = useUi();
  const { inbox: words } = ui.t.dashboard;
  return (
    <Callout tone="info" title={words.notSetUp}>
      <p>{words.notSetUpHint}</p>
      <div class="signoff-actions">
        <button type="button" class="mod-cta" onClick={() => setUpVault(ui)}>
          {ui.t.setup.title}
        </button>
      </div>
    </Callout>
  );
}

export function MapProblem({ path, message }: NonNullable<Overview['problem']>) {
  const ui = useUi();
  const { inbox: words } = ui.t.dashboard;
  const isMissing = useSnapshot().control?.problem?.kind === 'missing';
  return (
    <Callout tone="error" title={isMissing ? words.mapMissing : words.agentsBlocked}>
      <p>{message}</p>
      {isMissing && <p>{words.stillReadable}</p>}
      <div class="signoff-actions">
        <button type="button" onClick={(event) => openFile(ui, path, event)}>
          {words.openFile(nameOf(path))}
        </button>
      </div>
    </Callout>
  );
}

import { TFile, type Menu, type TAbstractFile } from 'obsidian';
import { contextWith } from '../core/app/perform';
import { whoMayWrite } from '../core/vault/config/rights';
import { openReview } from './changes/open-review';
import { CloseButton, openDialog } from './dialogs/dialog';
import { Callout } from './parts/messages';
import { WriteBadge } from './parts/write-badge';
import { useSnapshot, useUi, type UiContext } from './ui-context';

export function addToFileMenu(ui: UiContext, menu: Menu, file: TAbstractFile): void {
  const words = ui.t.overview.fileMenu;
  // A file outside the vault is a `TFile` too.
  if (ui.app.vault.getAbstractFileByPath(file.path) !== file) return;
  const add = (title: string, icon: string, open: () => void) =>
    menu.addItem((item) => item.setTitle(title).setIcon(icon).onClick(open));
  if (file instanceof TFile) add(words.whoChanged, 'history', () => openReview(ui, { history: file.path }));
  add(words.whatMay, 'shield-check', () =>
    openDialog(ui, words.whatMay, (dialog) => (
      <>
        <p class="signoff-label">{file.path}</p>
        <WhatMayAgentsDo path={file.path === '/' ? '' : file.path} />
        <CloseButton dialog={dialog} />
      </>
    )),
  );
}

function WhatMayAgentsDo({ path }: { path: string }) {
  const { t, session } = useUi();
  const words = t.overview.fileMenu;
  const { control } = useSnapshot();
  if (!control) return null;
  if (control.problem) return <Callout tone="error">{control.problem.message(t)}</Callout>;
  const { mapped, agents } = whoMayWrite(contextWith(session, control), path);
  const rows = agents.length > 0 ? agents : [{ ...mapped, agent: words.everyAgent }];
  return (
    <>
      {control.pause && <Callout tone="warning">{t.dashboard.paused.title}</Callout>}
      <p>{mapped.reason(t)}</p>
      <table class="signoff-table">
        <tbody>
          {rows.map(({ agent, write, reason }) => (
            <tr key={agent}>
              <td>
                {agent ?? words.otherAgents}
                {agent !== null && write !== mapped.write && <div class="signoff-byline">{reason(t)}</div>}
              </td>
              <td>
                <WriteBadge write={write} />
              </td>
            </tr>
          ))}
        </tbody>
      </table>
    </>
  );
}

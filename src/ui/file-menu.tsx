import { TFile, type Menu, type TAbstractFile } from 'obsidian';
import type { FunctionComponent } from 'preact';
import { contextWith, openContext } from '../core/app/perform';
import { whoMayWrite } from '../core/vault/config/rights';
import { readLog } from '../core/writes/log/read-log';
import { undoneIn } from '../core/writes/log/undo-state';
import { DayHeading, LogItem } from './dashboard/log/log-item';
import { CloseButton, openDialog } from './dialogs/dialog';
import { Callout } from './parts/messages';
import { WriteBadge } from './parts/write-badge';
import { useSnapshot, useUi, type UiContext } from './ui-context';
import { useAsync } from './use-async';

const MOST_ENTRIES = 50;

export function addToFileMenu(ui: UiContext, menu: Menu, file: TAbstractFile): void {
  const words = ui.t.overview.fileMenu;
  // A file outside the vault is a `TFile` too.
  if (ui.app.vault.getAbstractFileByPath(file.path) !== file) return;
  const add = (title: string, icon: string, Content: FunctionComponent<{ path: string }>) =>
    menu.addItem((item) =>
      item
        .setTitle(title)
        .setIcon(icon)
        .onClick(() =>
          openDialog(ui, title, (dialog) => (
            <>
              <p class="signoff-label">{file.path}</p>
              <Content path={file.path === '/' ? '' : file.path} />
              <CloseButton dialog={dialog} />
            </>
          )),
        ),
    );
  if (file instanceof TFile) add(words.whoChanged, 'history', WhoChanged);
  add(words.whatMay, 'shield-check', WhatMayAgentsDo);
}

function WhoChanged({ path }: { path: string }) {
  const { t, session, app } = useUi();
  const words = t.overview.fileMenu;
  const { overview } = useSnapshot();
  const { result, error } = useAsync(
    async () => readLog(await openContext(session), { note: path, limit: MOST_ENTRIES }),
    [overview],
  );
  if (error) return <Callout tone="error">{error}</Callout>;
  if (!result) return <p class="signoff-byline">{t.dashboard.readingLog}</p>;
  const { entries, more } = result;
  const undone = undoneIn(entries);
  const savedAt = new Date(app.vault.getFileByPath(path)?.stat.mtime ?? 0).toISOString();
  return (
    <>
      <div class="signoff-history">
        {entries.map((entry, at) => (
          <div key={entry.id}>
            <DayHeading at={entry.at} above={entries[at - 1]?.at} />
            <LogItem entry={entry} isUndone={undone.has(entry.id)} />
          </div>
        ))}
      </div>
      {entries.length === 0 && <p>{words.noEntries}</p>}
      {more && <p class="signoff-byline">{words.onlyNewest}</p>}
      <p class="signoff-byline">{words.onlyLogged(t.scheduleView.time(savedAt))}</p>
    </>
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

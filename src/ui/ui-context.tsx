import { Component, Keymap, Notice, type App } from 'obsidian';
import { createContext, render, type ComponentChild } from 'preact';
import { useContext, useEffect, useState } from 'preact/hooks';
import type * as z from 'zod/mini';
import { perform } from '../core/app/perform';
import { phraseOf } from '../core/base/errors';
import { stopsThePerson } from '../core/vault/config/find-route-map';
import type { Session } from '../core/vault/context';
import type { Operation } from '../core/vault/operation';
import type { Catalogue } from '../locales/catalogue';
import type { Recorder } from '../obsidian/history/recorder';
import type { VaultMonitor, VaultSnapshot } from '../obsidian/monitor/vault-monitor';
import type { TextScan } from '../obsidian/text-scan';
import type { Settings } from '../obsidian/settings';
import type { RepeatGuard } from './repeat-guard';

/** What every view and dialog works with: the person's session, and the current snapshot of the vault. */
export class UiContext extends Component {
  readonly t: Catalogue;
  /** The open dialogs. They are closed when the plugin is switched off, since their buttons would go on writing. */
  readonly dialogs = new Set<{ close(): void }>();

  constructor(
    readonly app: App,
    readonly session: Session,
    readonly monitor: VaultMonitor,
    readonly recorder: Recorder,
    readonly secrets: TextScan,
    readonly repeats: RepeatGuard,
    readonly settings: () => Settings,
  ) {
    super();
    this.t = session.t;
  }

  override onunload(): void {
    for (const dialog of [...this.dialogs]) dialog.close();
  }

  async perform<Schema extends z.ZodMiniType, Output>(
    operation: Operation<Schema, Output>,
    input: z.input<Schema>,
  ): Promise<Output> {
    try {
      // An undo takes a snapshot of its own, which must not meet the person's last edits unexplained.
      if (operation.mendsRules) await this.recorder.flush();
      return await perform(this.session, operation, input);
    } finally {
      if (operation.access !== 'read') void this.monitor.refresh();
    }
  }

  /** Scans all notes for secrets. It is the one check that reads every note's text, so it runs only when asked for. */
  async scanForSecrets(): Promise<void> {
    await this.secrets.scanAll();
    await this.monitor.refresh();
  }

  /** Runs work that a click starts, and shows a failure as a notice since it has no other place on screen. */
  attempt(work: () => Promise<unknown>): void {
    work().catch((error: unknown) => new Notice(this.explain(error), 10_000));
  }

  explain(error: unknown): string {
    return phraseOf(error)(this.t);
  }

  exists(path: string): boolean {
    return this.app.vault.getFileByPath(path) !== null;
  }

  /** Opens a note. It avoids `openLinkText`, which would create one that is missing. */
  openNote(path: string, event?: MouseEvent): void {
    const file = this.app.vault.getFileByPath(path);
    if (!file) new Notice(this.t.files.missing(path));
    else
      this.attempt(() => this.app.workspace.getLeaf(event ? Keymap.isModEvent(event) : false).openFile(file));
  }
}

const CurrentUi = createContext<UiContext | null>(null);

export function useUi(): UiContext {
  const ui = useContext(CurrentUi);
  if (!ui) throw new Error('A component was drawn outside of mount().');
  return ui;
}

export function useSnapshot(): VaultSnapshot {
  const { monitor } = useUi();
  const [snapshot, setSnapshot] = useState(monitor.snapshot);
  useEffect(() => {
    setSnapshot(monitor.snapshot);
    return monitor.subscribe(() => setSnapshot(monitor.snapshot));
  }, [monitor]);
  return snapshot;
}

/** Whether decisions can be made here. On a device that the route map has not reached, each would be refused. */
export function useMayDecide(): boolean {
  return !stopsThePerson(useSnapshot().control?.problem);
}

/** Draws into an element. Drawing again keeps what is unchanged, and with it scroll position and focus. */
export function mount(el: HTMLElement, ui: UiContext, content: ComponentChild): void {
  render(<CurrentUi.Provider value={ui}>{content}</CurrentUi.Provider>, el);
}

export function unmount(el: HTMLElement): void {
  render(null, el);
}

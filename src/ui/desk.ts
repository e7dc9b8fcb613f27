import { Component, Keymap, Notice, type App, type Modal } from 'obsidian';
import { createContext } from 'preact';
import { useContext, useEffect, useState } from 'preact/hooks';
import type * as z from 'zod/mini';
import { perform } from '../core/app/perform';
import { phraseOf } from '../core/base/errors';
import { stopsThePerson } from '../core/vault/config/find-route-map';
import type { Session } from '../core/vault/context';
import type { Operation } from '../core/vault/operation';
import type { Catalogue } from '../locales/catalogue';
import type { SecretScan } from '../obsidian/secret-scan';
import type { Settings } from '../obsidian/settings';
import type { VaultMonitor, VaultSnapshot } from '../obsidian/vault-monitor';

/** What every view and dialog works with: the person's session, and the current picture of the vault. */
export class Desk extends Component {
  readonly t: Catalogue;
  /** Closed when the plugin is switched off, since their buttons would go on writing. */
  readonly dialogs = new Set<Modal>();

  constructor(
    readonly app: App,
    readonly session: Session,
    readonly monitor: VaultMonitor,
    readonly secrets: SecretScan,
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
      return await perform(this.session, operation, input);
    } finally {
      if (operation.access !== 'read') void this.monitor.refresh();
    }
  }

  /** The one check that reads every note, so it is run only when asked for. */
  async scanForSecrets(): Promise<void> {
    await this.secrets.scanAll();
    await this.monitor.refresh();
  }

  /** For work that a click starts, where a failure has no place on screen of its own. */
  attempt(work: () => Promise<unknown>): void {
    work().catch((error: unknown) => new Notice(this.explain(error), 10_000));
  }

  explain(error: unknown): string {
    return phraseOf(error)(this.t);
  }

  exists(path: string): boolean {
    return this.app.vault.getFileByPath(path) !== null;
  }

  /** Never through `openLinkText`, which would create a note that is missing. */
  openNote(path: string, event?: MouseEvent): void {
    const file = this.app.vault.getFileByPath(path);
    if (!file) new Notice(this.t.files.missing(path));
    else
      this.attempt(() => this.app.workspace.getLeaf(event ? Keymap.isModEvent(event) : false).openFile(file));
  }
}

export const DeskContext = createContext<Desk | null>(null);

export function useDesk(): Desk {
  const desk = useContext(DeskContext);
  if (!desk) throw new Error('A component was drawn outside of mount().');
  return desk;
}

export function useSnapshot(): VaultSnapshot {
  const { monitor } = useDesk();
  const [snapshot, setSnapshot] = useState(monitor.snapshot);
  useEffect(() => {
    setSnapshot(monitor.snapshot);
    return monitor.subscribe(() => setSnapshot(monitor.snapshot));
  }, [monitor]);
  return snapshot;
}

/** False on a device that the route map has not reached, where every decision would be refused. */
export function useMayDecide(): boolean {
  return !stopsThePerson(useSnapshot().control?.problem);
}

import { Component, Notice, TFolder, type App, type TAbstractFile } from 'obsidian';
import { perform } from '../core/app/perform';
import { phraseOf } from '../core/base/errors';
import type { Session } from '../core/vault/context';
import { followRename, isNamedByRule } from '../core/writes/config/follow-rename';
import type { VaultMonitor } from './monitor/vault-monitor';

/** Moves the rules along when a folder or note that they name is renamed in Obsidian. */
export class RenameFollower extends Component {
  private lastFolder?: { readonly from: string; readonly to: string };
  private queue: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly app: App,
    private readonly session: Session,
    private readonly monitor: VaultMonitor,
  ) {
    super();
  }

  override onload(): void {
    this.registerEvent(this.app.vault.on('rename', (file, oldPath) => this.renamed(file, oldPath)));
  }

  private renamed(file: TAbstractFile, from: string): void {
    const rename = { from, to: file.path };
    const { lastFolder } = this;
    // After a folder, Obsidian reports everything in it as renamed too.
    const isInFolder =
      lastFolder &&
      from.startsWith(`${lastFolder.from}/`) &&
      rename.to === lastFolder.to + from.slice(lastFolder.from.length);
    if (isInFolder) return;
    const { control } = this.monitor.snapshot;
    if (file instanceof TFolder) this.lastFolder = rename;
    else if (control && !isNamedByRule(control, rename)) return;

    this.queue = this.queue
      .then(() => perform(this.session, followRename, rename))
      .catch((error: unknown) => new Notice(phraseOf(error)(this.session.t), 10_000));
  }
}

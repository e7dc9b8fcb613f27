import { Component, Notice, TFolder, type App, type TAbstractFile } from 'obsidian';
import { perform } from '../core/app/perform';
import { phraseOf } from '../core/base/errors';
import { followRenameInSchedules, isNamedBySchedule } from '../core/monitoring/schedules/follow-rename';
import type { Session } from '../core/vault/context';
import { followRename, isNamedByRule, type Rename } from '../core/writes/config/follow-rename';
import type { VaultMonitor } from './monitor/vault-monitor';

/** Moves the rules and the schedules' targets along when a folder or note that they name is renamed in Obsidian. */
export class RenameFollower extends Component {
  private lastFolder?: Rename;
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
    const { control, overview } = this.monitor.snapshot;
    const isFolder = file instanceof TFolder;
    if (isFolder) this.lastFolder = rename;
    if (isFolder || !control || isNamedByRule(control, rename)) this.follow(followRename, rename);
    if (overview?.schedules.some((schedule) => isNamedBySchedule(schedule, rename)) ?? true)
      this.follow(followRenameInSchedules, rename);
  }

  private follow(operation: typeof followRename, rename: Rename): void {
    this.queue = this.queue
      .then(() => perform(this.session, operation, rename))
      .catch((error: unknown) => new Notice(phraseOf(error)(this.session.t), 10_000));
  }
}

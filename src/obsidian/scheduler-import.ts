import { Component, debounce, Notice, type App } from 'obsidian';
import { importHermes } from '../core/app/import-hermes';
import { perform } from '../core/app/perform';
import { phraseOf } from '../core/base/errors';
import { MINUTE } from '../core/base/time-units';
import type { Session } from '../core/vault/context';
import { desktopHost } from './scheduler-import-node';

const SWITCH_KEY = 'vault-signoff-import-hermes';
const HOME_KEY = 'vault-signoff-hermes-home';
/** Lets a sync bring what was written while the app was closed, before runs are checked against it. */
const FIRST_DELAY_MS = 20_000;
const INTERVAL_MS = 3 * MINUTE;

/** The switch is kept on this device only, since the plugin's settings sync and Hermes is on one machine. */
export function isImportOn(app: App): boolean {
  return app.loadLocalStorage(SWITCH_KEY) === 'on';
}

export function switchImport(app: App, isOn: boolean): void {
  app.saveLocalStorage(SWITCH_KEY, isOn ? 'on' : null);
}

export function hermesHome(app: App): string {
  const folder: unknown = app.loadLocalStorage(HOME_KEY);
  return typeof folder === 'string' ? folder : '';
}

export function setHermesHome(app: App, folder: string): void {
  app.saveLocalStorage(HOME_KEY, folder || null);
}

/** Imports the jobs of the Hermes on this computer, for as long as it is switched on. `home` is empty for the usual one. */
export class SchedulerImport extends Component {
  private isActive = false;
  private isBusy = false;
  private lastProblem = '';
  private readonly soon = debounce(() => void this.importNow(), FIRST_DELAY_MS);

  constructor(
    private readonly app: App,
    private readonly session: Session,
    private readonly isOn: () => boolean,
    private readonly home: () => string,
  ) {
    super();
  }

  override onload(): void {
    this.isActive = true;
    this.app.workspace.onLayoutReady(() => {
      if (!this.isActive) return;
      this.soon();
      let last = Date.now();
      const tick = () => {
        // Just after the computer has slept, Hermes has not yet caught up, and would seem to have stopped.
        if (Date.now() - last < 2 * INTERVAL_MS) void this.importNow();
        last = Date.now();
      };
      this.registerInterval(window.setInterval(tick, INTERVAL_MS));
    });
  }

  override onunload(): void {
    this.isActive = false;
    this.soon.cancel();
  }

  /** Imports once, and never rejects. A problem is announced once, not at every import. */
  async importNow(): Promise<void> {
    if (!this.isActive || this.isBusy || !this.isOn()) return;
    const { t } = this.session;
    this.isBusy = true;
    const [problem = ''] = await this.problemsOfImport().catch((error: unknown) => [phraseOf(error)(t)]);
    this.isBusy = false;
    if (problem && problem !== this.lastProblem) new Notice(t.schedules.importFailed(problem), 10_000);
    this.lastProblem = problem;
  }

  private async problemsOfImport(): Promise<string[]> {
    const machine = desktopHost(this.app);
    if (!machine) return [];
    const operation = importHermes(machine, this.home().trim());
    return (await perform(this.session, operation, { periodic: true })).problems;
  }
}

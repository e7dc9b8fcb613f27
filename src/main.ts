import { getLanguage, Platform, Plugin } from 'obsidian';
import { PERSON } from './core/base/caller';
import { REVIEW_BLOCK } from './core/records/record-note';
import { PLUGIN_ID } from './core/vault/link-to';
import { screenCatalogueFor } from './locales/for-language';
import { Recorder, RECORDER_DELAYS } from './obsidian/history/recorder';
import { MONITOR_DELAYS, VaultMonitor } from './obsidian/monitor/vault-monitor';
import { obsidianPorts } from './obsidian/obsidian-ports';
import { RenameFollower } from './obsidian/rename-follower';
import { hermesHome, isImportOn, SchedulerImport } from './obsidian/scheduler-import';
import { TextScan } from './obsidian/text-scan';
import { readSettings, type Settings } from './obsidian/settings';
import { UnsavedEdits } from './obsidian/unsaved-edits';
import { ArrivalNotice } from './ui/arrival-notice';
import { editorMarks } from './ui/changes/editor-marks';
import { followLink } from './ui/changes/follow-link';
import { REVIEW_VIEW } from './ui/changes/open-review';
import { ReviewView } from './ui/changes/review-view';
import { commandsFor } from './ui/commands';
import { DASHBOARD_ICON, DASHBOARD_VIEW, DashboardView, openDashboard } from './ui/dashboard/dashboard-view';
import { addToFileMenu } from './ui/file-menu';
import { OVERVIEW_VIEW, OverviewView } from './ui/overview/overview-view';
import { HOVER_SOURCE } from './ui/parts/file-link';
import { REPEAT_DELAY, RepeatGuard } from './ui/repeat-guard';
import { ReviewBlock } from './ui/review-block';
import { SettingsTab } from './ui/settings-tab';
import { StatusBarCount } from './ui/status-bar-count';
import { UiContext } from './ui/ui-context';

export default class VaultSignoffPlugin extends Plugin {
  override settings: Settings = readSettings(null);
  /** In milliseconds. Tests shorten them. */
  protected readonly delays = { monitor: MONITOR_DELAYS, recorder: RECORDER_DELAYS, repeat: REPEAT_DELAY };

  override async onload(): Promise<void> {
    this.settings = readSettings(await this.loadData());
    const unsaved = this.addChild(new UnsavedEdits(this.app.workspace));
    const secrets = this.addChild(new TextScan(this.app));
    const session = {
      ...obsidianPorts(this.app, unsaved, secrets),
      caller: PERSON,
      t: screenCatalogueFor(getLanguage()),
      tidies: !Platform.isMobile,
    };
    // A phone gets dropped files by sync, perhaps before the notes that the computer has already made of them.
    const takesInDrops = () => this.settings.takeInDrops && !Platform.isMobile;
    const monitor = this.addChild(new VaultMonitor(this.app, session, takesInDrops, this.delays.monitor));
    this.addChild(new RenameFollower(this.app, session, monitor));
    const recorder = this.addChild(new Recorder(this.app, session, monitor, this.delays.recorder));
    const importer = this.addChild(
      new SchedulerImport(
        this.app,
        session,
        () => isImportOn(this.app),
        () => hermesHome(this.app),
      ),
    );
    const repeats = new RepeatGuard(this.delays.repeat);
    const ui = this.addChild(
      new UiContext(this.app, session, monitor, recorder, secrets, repeats, () => this.settings),
    );

    this.registerView(DASHBOARD_VIEW, (leaf) => new DashboardView(leaf, ui));
    this.registerView(OVERVIEW_VIEW, (leaf) => new OverviewView(leaf, ui));
    this.registerView(REVIEW_VIEW, (leaf) => new ReviewView(leaf, ui));
    this.registerEditorExtension(editorMarks(ui));
    this.registerObsidianProtocolHandler(PLUGIN_ID, (data) => followLink(ui, data));
    this.registerEvent(this.app.workspace.on('file-menu', (menu, file) => addToFileMenu(ui, menu, file)));
    this.registerMarkdownCodeBlockProcessor(REVIEW_BLOCK, (_source, el, context) =>
      context.addChild(new ReviewBlock(el, ui, context.sourcePath)),
    );
    this.registerHoverLinkSource(HOVER_SOURCE, { display: ui.t.plugin.name, defaultMod: true });
    this.addRibbonIcon(DASHBOARD_ICON, ui.t.plugin.ribbon, () => void openDashboard(this.app));
    this.addChild(new StatusBarCount(this.addStatusBarItem(), ui));
    this.addChild(new ArrivalNotice(ui));
    this.addSettingTab(new SettingsTab(this, ui, importer));
    for (const command of commandsFor(ui)) this.addCommand(command);
  }

  override onUserEnable(): void {
    void openDashboard(this.app);
  }

  override async onExternalSettingsChange(): Promise<void> {
    this.settings = readSettings(await this.loadData());
  }
}

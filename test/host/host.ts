import type * as Api from 'obsidian';
import { App } from './app';
import { Component } from './component';
import type { Disk } from './disk';
import { narrow } from './editor/text-changes';
import { typeInEditor } from './editor/typing';
import { ExplorerGestures } from './explorer/explorer-gestures';
import type { Plugin } from './plugin';
import type { Quirks } from './quirks';
import { execute, isAvailable } from './shell/commands';
import { openUrl } from './shell/protocol';
import { clickLabelled, enterInField } from './ui/gestures';
import { raisedNotices } from './ui/notice';
import type { RestoredLeaf } from './workspace/layout';
import type { MarkdownView } from './workspace/markdown-view';

export type PluginClass<P extends Plugin = Plugin> = new (app: App, manifest: Api.PluginManifest) => P;
export type NoteMode = 'reading' | 'live-preview' | 'source';

export interface TypingOptions {
  /** An offset or a position. By default, the end of the note. */
  at?: number | Api.EditorPosition;
  /** The end of a selection that starts `at`, to type over. */
  to?: number | Api.EditorPosition;
  /** By default, the note in front. */
  view?: MarkdownView;
}

const VIEW_MODES: Record<NoteMode, { mode: Api.MarkdownViewModeType; source: boolean }> = {
  reading: { mode: 'preview', source: false },
  'live-preview': { mode: 'source', source: false },
  source: { mode: 'source', source: true },
};
const MOST_ROUNDS = 100;

/** One running app, with the controls that a test needs. */
export class Host {
  readonly app: App;
  readonly explorer: ExplorerGestures;
  plugin: Plugin | undefined;
  readonly #stopWatching: () => void;

  constructor(
    readonly disk: Disk,
    private readonly quirks: Quirks,
    storage: Record<string, string>,
    private readonly restoredLeaves: RestoredLeaf[],
  ) {
    this.app = new App(disk, quirks, storage);
    this.explorer = new ExplorerGestures(this.app);
    this.app.shell.load();
    this.#stopWatching = disk.watch(() => this.app.workspace.layoutReady && this.app.vault.watcher.request());
  }

  /** The text of every notice so far, oldest first. */
  get notices(): string[] {
    return raisedNotices.map((notice) => notice.messageEl.getText());
  }

  /** What the app does after loading its plugins: a `create` for every file, then the layout. The index comes later. */
  async finishStartup(): Promise<void> {
    const { vault, metadataCache, layout, workspace } = this.app;
    await vault.watcher.runNow();
    if (this.quirks.indexedBefore) metadataCache.assumeCachedInEarlierRun();
    layout.restore(this.restoredLeaves);
    workspace.announceLayoutReady();
  }

  async loadPlugin<P extends Plugin>(
    Class: PluginClass<P>,
    manifest: Api.PluginManifest,
    { userEnabled = false } = {},
  ): Promise<P> {
    if (this.plugin) throw new Error('A plugin is loaded already.');
    const plugin = new Class(this.app, {
      ...manifest,
      dir: `${this.quirks.configDir}/plugins/${manifest.id}`,
    });
    this.plugin = plugin;
    await Component.loadFully(plugin);
    if (userEnabled) plugin.onUserEnable();
    return plugin;
  }

  async unloadPlugin(): Promise<void> {
    this.plugin?.unload();
    this.plugin = undefined;
    await this.app.activity.idle();
  }

  /** Lets the watcher report now, and leaves the index behind. */
  reportChanges(): Promise<void> {
    return this.app.vault.watcher.runNow();
  }

  /** Waits until the vault, the index and the open views have caught up with the disk. It saves no editor, and a plugin's timers are its own. */
  async settle(): Promise<void> {
    const { activity, metadataCache, workspace } = this.app;
    if (!workspace.layoutReady) throw new Error('Call finishStartup() before settle().');
    for (let round = 0; round < MOST_ROUNDS; round += 1) {
      await activity.idle();
      await this.reportChanges();
      await metadataCache.indexer.runNow();
      await activity.idle();
      if (!metadataCache.indexer.isDue) return;
    }
    throw new Error('The vault never settles: something answers each change with another.');
  }

  /** Runs a command of the loaded plugin, if the palette would offer it. It does not wait for a dialog's answer. */
  async runCommand(id: string): Promise<void> {
    const command = this.app.commands.get(`${this.plugin?.manifest.id}:${id}`);
    if (!command) throw new Error(`There is no command "${id}".`);
    if (!isAvailable(command)) throw new Error(`The command "${id}" is not available now.`);
    execute(command);
    await this.app.activity.idle();
  }

  /** Opens a note in the main area or the active pop-out, and gives the element that holds it. */
  async openNote(path: string, mode: NoteMode = 'live-preview'): Promise<HTMLElement> {
    const file = this.app.vault.getFileByPath(path);
    if (!file) throw new Error(`The vault has no file at ${path}.`);
    if (!(mode in VIEW_MODES))
      throw new Error(`A note's mode is "reading", "live-preview" or "source", not "${mode}".`);
    const leaf = this.app.workspace.getLeaf();
    await leaf.openFile(file, { state: VIEW_MODES[mode] });
    await this.app.activity.idle();
    return leaf.view.containerEl;
  }

  /** Types in a note's editor, key by key. The editor saves in its own time, or at `saveEditors`. */
  type(text: string, { at, to = at, view = this.#frontNote() }: TypingOptions = {}): void {
    if (view.getMode() !== 'source') throw new Error('Nobody can type in reading view.');
    const { cm } = view.sourceEditor;
    const offsetOf = (place: number | Api.EditorPosition = cm.state.doc.length) =>
      typeof place === 'number' ? place : view.editor.posToOffset(place);
    typeInEditor(cm, text, offsetOf(at), offsetOf(to));
  }

  /** Types what it takes for the note to read so. */
  retype(text: string, view = this.#frontNote()): void {
    const before = view.getViewData();
    const { from, to, insert } = narrow(before, { from: 0, to: before.length, insert: text });
    this.type(insert, { at: from, to, view });
  }

  /** Types a value into the table of properties, and presses Enter. A list gains it as an item. */
  typeProperty(key: string, text: string, view = this.#frontNote()): void {
    const rows = [...view.contentEl.querySelectorAll<HTMLElement>('.metadata-property')];
    const field = rows
      .find((row) => row.dataset.propertyKey === key)
      ?.querySelector<HTMLElement>('[role="textbox"], .metadata-input-number');
    if (!field) throw new Error(`The note shows no property "${key}" to type in.`);
    enterInField(field, text);
  }

  /** Saves every edited note, as if its two seconds had passed. */
  async saveEditors(): Promise<void> {
    for (const view of this.app.layout.noteViews) await view.saveIfEdited();
  }

  /** Presses a button of the open dialog, such as "Just once" or "Delete". */
  async answer(label: string): Promise<void> {
    await this.app.activity.idle();
    clickLabelled('.modal button', label);
    await this.app.activity.idle();
  }

  /** Opens an `obsidian://` address, as a link in another program does. It does not wait for a dialog's answer. */
  async openUrl(url: string): Promise<void> {
    openUrl(this.app, url);
    await this.app.activity.idle();
  }

  /** Opens the plugin's settings, and gives the element that holds them. */
  openSettings(): HTMLElement {
    return this.app.shell.openSettings();
  }

  async stop(): Promise<void> {
    const { vault, metadataCache, layout, shell, activity } = this.app;
    this.#stopWatching();
    vault.watcher.stop();
    metadataCache.indexer.stop();
    this.plugin?.unload();
    this.plugin = undefined;
    for (const leaf of layout.leaves) leaf.detach();
    shell.unload();
    await activity.idle();
  }

  #frontNote(): MarkdownView {
    const view = this.app.layout.frontNote;
    if (!view) throw new Error('No note is open.');
    return view;
  }
}

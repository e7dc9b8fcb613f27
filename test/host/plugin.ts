import type { Extension } from '@codemirror/state';
import type * as Api from 'obsidian';
import type { App, CodeBlockProcessor } from './app';
import { Component } from './component';
import { Platform } from './device';
import { notModelled, type Modelled } from './strict';
import type { PluginSettingTab } from './ui/setting-tab';
import type { ViewCreator } from './workspace/layout';

/** These take or return one of the stand-in's own classes in place of the app's. */
type Adapted = 'addSettingTab' | 'registerView' | 'registerMarkdownCodeBlockProcessor' | 'onload';

export abstract class Plugin extends Component implements Modelled<Omit<Api.Plugin, Adapted>> {
  app: Api.App;
  settings: unknown;
  readonly #app: App;
  readonly #dataPath: string;
  /** The text of data.json as this plugin last read or wrote it. */
  #knownData: string | null = null;

  constructor(
    app: App,
    public manifest: Api.PluginManifest,
  ) {
    super();
    this.app = app.api;
    this.#app = app;
    this.#dataPath = `${manifest.dir}/data.json`;
    this.registerEvent(
      app.vault.on('raw', (path: string) => path === this.#dataPath && app.activity.start(this.#checkData())),
    );
  }

  onUserEnable(): void {}

  onExternalSettingsChange(): unknown {
    return undefined;
  }

  /** The app prefixes the id and the name. Guess: it does so in the very object that it is given. */
  addCommand(command: Api.Command): Api.Command {
    if (command.editorCallback || command.editorCheckCallback) notModelled('editor commands');
    command.id = `${this.manifest.id}:${command.id}`;
    command.name = `${this.manifest.name}: ${command.name}`;
    this.#app.commands.set(command.id, command);
    this.register(() => this.#app.commands.delete(command.id));
    return command;
  }

  addRibbonIcon(icon: string, title: string, callback: (event: MouseEvent) => unknown): HTMLElement {
    const el = this.#app.shell.addRibbonAction(icon, title, callback);
    this.register(() => el.remove());
    return el;
  }

  /** A phone has no status bar. Guess: the caller still gets an element, which is never shown. */
  addStatusBarItem(): HTMLElement {
    const el = createDiv(`status-bar-item plugin-${this.manifest.id}`);
    if (!Platform.isMobile) this.#app.shell.statusBarEl.append(el);
    this.register(() => el.remove());
    return el;
  }

  /** The definitions are asked for at once, for the search of the settings dialog. */
  addSettingTab(tab: PluginSettingTab): void {
    tab.update();
    this.#app.settingTabs.set(tab, this.manifest.name);
    this.register(() => this.#app.settingTabs.delete(tab));
  }

  registerView(type: string, create: ViewCreator): void {
    this.register(this.#app.layout.registerView(type, create));
  }

  registerMarkdownCodeBlockProcessor(language: string, processor: CodeBlockProcessor): void {
    const { codeBlockProcessors, workspace } = this.#app;
    if (codeBlockProcessors.has(language))
      throw new Error(`Code blocks of "${language}" already have a processor.`);
    codeBlockProcessors.set(language, processor);
    workspace.trigger('post-processor-change');
    this.register(() => {
      codeBlockProcessors.delete(language);
      workspace.trigger('post-processor-change');
    });
  }

  /** Reaches the editors that are open already. An array may be changed later, followed by `updateOptions`. */
  registerEditorExtension(extension: Extension): void {
    const { editorExtensions, workspace } = this.#app;
    editorExtensions.push(extension);
    workspace.updateOptions();
    this.register(() => {
      editorExtensions.splice(editorExtensions.indexOf(extension), 1);
      workspace.updateOptions();
    });
  }

  /** Guess: an action that is taken is an error. */
  registerObsidianProtocolHandler(action: string, handler: Api.ObsidianProtocolHandler): void {
    const { protocolHandlers } = this.#app;
    if (protocolHandlers.has(action)) throw new Error(`The action "${action}" already has a handler.`);
    protocolHandlers.set(action, handler);
    this.register(() => protocolHandlers.delete(action));
  }

  registerHoverLinkSource(id: string, info: Api.HoverLinkSource): void {
    const { sources } = this.#app.shell.pagePreview;
    sources.set(id, info);
    this.register(() => sources.delete(id));
  }

  /** Null on the first run. Guess: a file that is not JSON gives undefined instead of an error. */
  async loadData(): Promise<unknown> {
    this.#knownData = await this.#readData();
    try {
      return JSON.parse(this.#knownData ?? 'null') as unknown;
    } catch {
      return undefined;
    }
  }

  async saveData(data: unknown): Promise<void> {
    const text = JSON.stringify(data, null, 2);
    await this.#app.vault.writeConfig(this.#dataPath, text);
    this.#knownData = text;
  }

  async #readData(): Promise<string | null> {
    const { adapter } = this.#app.vault;
    return (await adapter.exists(this.#dataPath)) ? adapter.read(this.#dataPath) : null;
  }

  async #checkData(): Promise<void> {
    const text = await this.#readData();
    if (text === this.#knownData || !this.#app.workspace.layoutReady) return;
    this.#knownData = text;
    await this.onExternalSettingsChange();
  }
}

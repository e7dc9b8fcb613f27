import type { Extension } from '@codemirror/state';
import type * as Api from 'obsidian';
import { Activity } from './activity';
import type { Disk } from './disk';
import { MetadataCache } from './metadata/metadata-cache';
import type { Quirks } from './quirks';
import { Shell } from './shell/shell';
import { asReal, Strict, type Modelled } from './strict';
import type { PluginSettingTab } from './ui/setting-tab';
import { FileManager } from './vault/file-manager';
import { Vault } from './vault/vault';
import { Layout } from './workspace/layout';
import { Workspace } from './workspace/workspace';

export type CodeBlockProcessor = Parameters<Api.Plugin['registerMarkdownCodeBlockProcessor']>[1];

/** Each of these is checked against the typings where it is declared. */
type Part = 'vault' | 'fileManager' | 'metadataCache' | 'workspace';

export class App extends Strict implements Modelled<Omit<Api.App, Part>> {
  readonly vault: Vault;
  readonly fileManager: FileManager;
  readonly metadataCache: MetadataCache;
  readonly workspace: Workspace;

  // Not in the API: what the parts of the stand-in share.
  readonly activity = new Activity();
  readonly layout = new Layout(this);
  readonly commands = new Map<string, Api.Command>();
  readonly codeBlockProcessors = new Map<string, CodeBlockProcessor>();
  readonly editorExtensions: Extension[] = [];
  readonly protocolHandlers = new Map<string, Api.ObsidianProtocolHandler>();
  readonly settingTabs = new Map<PluginSettingTab, string>();
  readonly shell: Shell;

  readonly #storage: Record<string, string>;

  constructor(
    disk: Disk,
    readonly quirks: Quirks,
    storage: Record<string, string>,
  ) {
    super();
    this.#storage = storage;
    this.vault = new Vault(disk, quirks, this.activity);
    this.fileManager = new FileManager(this);
    this.metadataCache = new MetadataCache(this.vault, quirks, this.activity);
    this.workspace = new Workspace(this, this.layout);
    this.shell = new Shell(this);
  }

  /** This same object, with the type that a plugin knows it by. */
  get api(): Api.App {
    return asReal(this as Omit<App, Part>);
  }

  isDarkMode(): boolean {
    return document.body.hasClass('theme-dark');
  }

  loadLocalStorage(key: string): unknown {
    return JSON.parse(this.#storage[this.#storageKey(key)] ?? 'null');
  }

  /** Guess: any falsy value clears the entry, not only the documented null. */
  saveLocalStorage(key: string, data: unknown): void {
    if (data) this.#storage[this.#storageKey(key)] = JSON.stringify(data);
    else delete this.#storage[this.#storageKey(key)];
  }

  #storageKey(key: string): string {
    return `${this.vault.getName()}-${key}`;
  }
}

import * as state from '@codemirror/state';
import * as view from '@codemirror/view';
import type * as Api from 'obsidian';
import type { PluginClass } from '../host';
import { MemoryDisk, startHost, type Host } from '../index';
import * as obsidian from '../obsidian';
import { DEFAULT_QUIRKS } from '../quirks';
import { notModelled, refusingUnknown } from '../strict';
import { moveToWindow } from '../ui/dom';
import { RemoteDisk } from './remote-disk';

interface CommonJsModule {
  exports: { default?: PluginClass };
}

declare global {
  interface Window {
    /** From the server: the plugin's main.js is the body of `evaluate`. */
    served: {
      vaultName: string;
      manifest: Api.PluginManifest;
      evaluate(module: CommonJsModule, exports: unknown, require: (name: string) => unknown): void;
    };
    host: Host;
    /** Resolves once the page has done all that its address asks for. */
    hostReady: Promise<void>;
    /** Turns the plugin on, as a person does in the settings. */
    enablePlugin(): Promise<void>;
    /** A file's menu with only the plugin's items, and without opening the file tree. */
    showFileMenu(path: string): void;
    evaluatePlugin: typeof evaluatePlugin;
    moveToWindow: typeof moveToWindow;
  }
}

function evaluatePlugin(): PluginClass {
  const module: CommonJsModule = { exports: {} };
  // CodeMirror takes only extensions that were made with its own copy of these.
  const provided = new Map<string, unknown>([
    ['obsidian', refusingUnknown({ ...obsidian }, 'obsidian')],
    ['@codemirror/state', state],
    ['@codemirror/view', view],
  ]);
  window.served.evaluate(
    module,
    module.exports,
    (name) => provided.get(name) ?? notModelled(`require("${name}")`),
  );
  if (!module.exports.default) throw new Error('main.js has no default export.');
  return module.exports.default;
}

/** For measuring, where a trip to the server for each read would drown the rest. Only text survives the copy. */
async function copyOf(remote: RemoteDisk): Promise<MemoryDisk> {
  const entries = await remote.scan('.obsidian');
  const paths = entries.flatMap(({ type, path }) => (type === 'file' ? path : []));
  const disk = new MemoryDisk();
  for (const { type, path } of entries) if (type === 'folder') disk.makeFolder(path);
  for (let start = 0; start < paths.length; start += 2000) {
    const batch = paths.slice(start, start + 2000);
    (await remote.readMany(batch)).forEach((text, at) => disk.write(batch[at] ?? '', text ?? ''));
  }
  return disk;
}

async function start(parameters: URLSearchParams): Promise<void> {
  const { vaultName, manifest } = window.served;
  document.title = `${vaultName} - stand-in for Obsidian`;
  document.body.className = parameters.get('theme') === 'dark' ? 'theme-dark' : 'theme-light';
  const sidebar = Number(parameters.get('sidebar'));
  if (sidebar > 0) document.body.style.setProperty('--stand-in-sidebar-width', `${sidebar}px`);

  const remote = new RemoteDisk(vaultName);
  const disk = parameters.get('copy') === '1' ? await copyOf(remote) : remote;
  const host = await startHost({
    disk,
    mobile: parameters.get('mobile') === '1',
    language: parameters.get('language') ?? undefined,
    saveDelay: Number(parameters.get('saveDelay') ?? DEFAULT_QUIRKS.saveDelay),
    fileCallDelay: Number(parameters.get('fileCallDelay')),
    localStorage,
  });
  window.host = host;
  window.moveToWindow = moveToWindow;
  window.evaluatePlugin = evaluatePlugin;
  window.showFileMenu = (path) => {
    const menu = new obsidian.Menu();
    host.app.workspace.trigger(
      'file-menu',
      menu,
      host.app.vault.getAbstractFileByPath(path),
      'file-explorer',
    );
    menu.showAtPosition({ x: 60, y: 60 });
  };
  window.enablePlugin = async () => {
    await host.loadPlugin(evaluatePlugin(), manifest, { userEnabled: true });
    await host.settle();
  };

  if (parameters.get('enable') !== '0') await window.enablePlugin();
  const note = parameters.get('note');
  if (note) await host.openNote(note);
}

window.hostReady = start(new URLSearchParams(location.search)).catch((error: unknown) => {
  new obsidian.Notice(String(error), 0);
  throw error;
});

import type * as Api from 'obsidian';
import type { PluginClass } from '../host';
import { startHost, type Host } from '../index';
import * as obsidian from '../obsidian';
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
    moveToWindow: typeof moveToWindow;
  }
}

function evaluatePlugin(): PluginClass {
  const module: CommonJsModule = { exports: {} };
  const api = refusingUnknown({ ...obsidian }, 'obsidian');
  window.served.evaluate(module, module.exports, (name) =>
    name === 'obsidian' ? api : notModelled(`require("${name}")`),
  );
  if (!module.exports.default) throw new Error('main.js has no default export.');
  return module.exports.default;
}

async function start(parameters: URLSearchParams): Promise<void> {
  const { vaultName, manifest } = window.served;
  document.title = `${vaultName} - stand-in for Obsidian`;
  document.body.className = parameters.get('theme') === 'dark' ? 'theme-dark' : 'theme-light';
  const sidebar = Number(parameters.get('sidebar'));
  if (sidebar > 0) document.body.style.setProperty('--stand-in-sidebar-width', `${sidebar}px`);

  const disk = new RemoteDisk(vaultName);
  const host = await startHost({ disk, mobile: parameters.get('mobile') === '1', localStorage });
  window.host = host;
  window.moveToWindow = moveToWindow;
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

import { build } from 'esbuild';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

export interface Asset {
  type: string;
  read(): string;
}

async function bundle(entry: string): Promise<string> {
  const { outputFiles } = await build({
    entryPoints: [join(import.meta.dirname, entry)],
    bundle: true,
    write: false,
    target: 'es2022',
    logLevel: 'silent',
  });
  return outputFiles.map(({ text }) => text).join('');
}

/** The files of the page by address. The plugin's are read on each request, so a reload shows a new build. */
export async function loadAssets(pluginFolder: string, vaultName: string): Promise<Map<string, Asset>> {
  const has = (name: string) => existsSync(join(pluginFolder, name));
  const readPluginFile = (name: string) => readFileSync(join(pluginFolder, name), 'utf8');
  const missing = ['main.js', 'manifest.json'].find((name) => !has(name));
  if (missing) throw new Error(`There is no ${missing} in ${pluginFolder}. Run "npm run build" first.`);

  // All of the wrapper's head is on the first line, so that stack traces give the line numbers of main.js.
  const wrapPlugin = () => {
    const facts = JSON.stringify({
      vaultName,
      manifest: JSON.parse(readPluginFile('manifest.json')) as unknown,
    });
    return `window.served = { ...${facts}, evaluate(module, exports, require) { ${readPluginFile('main.js')}\n} };`;
  };
  const [script, stylesheet] = await Promise.all([bundle('page.ts'), bundle('../styles/index.css')]);
  return new Map([
    ['/', { type: 'text/html', read: () => readFileSync(join(import.meta.dirname, 'index.html'), 'utf8') }],
    ['/host.js', { type: 'text/javascript', read: () => script }],
    ['/host.css', { type: 'text/css', read: () => stylesheet }],
    ['/main.js', { type: 'text/javascript', read: wrapPlugin }],
    [
      '/styles.css',
      { type: 'text/css', read: () => (has('styles.css') ? readPluginFile('styles.css') : '') },
    ],
  ]);
}

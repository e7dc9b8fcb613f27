import { resolve } from 'node:path';
import { parseArgs } from 'node:util';
import type { PreviewOptions } from './server';

const DEFAULT_PORT = '4173';

export const USAGE = `Usage: npm run preview -- --vault DIR [--port N] [--plugin DIR]

  --vault DIR   the folder to open; what you do in the page is written to it
  --port N      on 127.0.0.1 (default ${DEFAULT_PORT}; 0 takes any free port)
  --plugin DIR  where main.js, manifest.json and styles.css are (default: this repository)

The address takes theme=light|dark, sidebar=PIXELS, mobile=1, note=PATH and enable=0.`;

/** Gives null when help was asked for. Relative paths start at `workingFolder`. */
export function parsePreviewArguments(args: string[], workingFolder: string): PreviewOptions | null {
  const { vault, port, plugin, help } = parseArgs({
    args,
    options: {
      vault: { type: 'string' },
      port: { type: 'string', default: DEFAULT_PORT },
      plugin: { type: 'string' },
      help: { type: 'boolean', short: 'h' },
    },
  }).values;
  if (help) return null;
  if (!vault) throw new Error('--vault is required.');
  if (!/^\d+$/.test(port) || Number(port) > 65535) {
    throw new Error(`--port takes a number from 0 to 65535, not "${port}".`);
  }
  return {
    vault: resolve(workingFolder, vault),
    port: Number(port),
    plugin: plugin && resolve(workingFolder, plugin),
  };
}

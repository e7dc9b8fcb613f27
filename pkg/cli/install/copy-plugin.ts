import { mkdirSync, readFileSync, realpathSync } from 'node:fs';
import { dirname, join, posix } from 'node:path';
import { id, version } from '../../../manifest.json';
import { SignoffError } from '../../../src/core/base/errors';
import { decodeText } from '../../../src/core/base/text/decode';
import { writeViaTempFile } from '../../node/atomic-write';
import { fileError } from '../../node/file-errors';
import { renameWhenFree } from '../../node/in-use';
import { SETTINGS_FOLDER } from '../../node/node-files';
import type { Terminal } from '../terminal';

const FOLDER = posix.join(SETTINGS_FOLDER, 'plugins', id);

/** `manifest.json` is copied last, so that an interrupted copy does not claim to be the new version. */
const FILES = ['main.js', 'styles.css', 'manifest.json'];

export interface PluginCopy {
  readonly path: string;
  /** The version that the vault has afterwards. */
  readonly version: string;
  /** `kept`: the vault already has a newer version, from Obsidian or a sync. */
  readonly action: 'added' | 'updated' | 'unchanged' | 'kept';
}

/** What `copyPlugin` would do. Fails when this copy of the command came without the plugin. */
export function planPluginCopy(terminal: Terminal, vault: string): PluginCopy {
  const differs = builtFiles(terminal).some(({ name, text }) => textOf(join(vault, FOLDER, name)) !== text);
  const there = /"version"\s*:\s*"([\d.]+)"/.exec(textOf(join(vault, FOLDER, 'manifest.json')))?.[1];
  if (!there) return { path: FOLDER, version, action: 'added' };
  if (there.localeCompare(version, 'en', { numeric: true }) > 0)
    return { path: FOLDER, version: there, action: 'kept' };
  return { path: FOLDER, version, action: differs ? 'updated' : 'unchanged' };
}

/** Leaves the plugin's settings alone, and does not switch it on: trusting a plugin is the person's step. */
export function copyPlugin(terminal: Terminal, vault: string): PluginCopy {
  const plan = planPluginCopy(terminal, vault);
  if (plan.action === 'kept' || plan.action === 'unchanged') return plan;
  try {
    mkdirSync(join(vault, FOLDER), { recursive: true });
    for (const { name, text } of builtFiles(terminal)) {
      const file = join(vault, FOLDER, name);
      writeViaTempFile(file, text, undefined, (temporary) => renameWhenFree(temporary, file));
    }
  } catch (error) {
    throw fileError(FOLDER, error);
  }
  return plan;
}

/** The plugin's files lie beside `dist/`, both in a checkout and in the npm package. */
function builtFiles({ argv }: Terminal): { name: string; text: string }[] {
  const folder = dirname(dirname(realpathSync(argv[1] ?? '')));
  const files = FILES.map((name) => ({ name, text: textOf(join(folder, name)) }));
  if (files.every(({ text }) => text) && files.at(-1)?.text.includes(`"${id}"`)) return files;
  throw new SignoffError(
    'not-found',
    () => `The built plugin is not in ${folder}, beside this command. Install the whole package to get it.`,
  );
}

/** Empty for a file that cannot be read. */
function textOf(file: string): string {
  try {
    return decodeText(readFileSync(file));
  } catch {
    return '';
  }
}

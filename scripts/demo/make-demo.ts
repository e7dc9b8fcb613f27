import { copyFileSync, existsSync, mkdirSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import manifest from '../../manifest.json';
import { Stage } from './stage';
import { playWeek } from './week';

export const REPOSITORY = join(__dirname, '../..');

const MARKER = '.signoff-demo';

/** Replaces an earlier demo, and nothing else. The plugin must have been built. */
export async function makeDemo(root: string): Promise<void> {
  if (existsSync(join(root, MARKER))) rmSync(root, { recursive: true });
  if (existsSync(root) && readdirSync(root).length > 0) {
    throw new Error(`${root} holds other files. Name a new or empty folder: npm run demo -- DIR`);
  }
  const settings = join(root, '.obsidian');
  const plugin = join(settings, 'plugins', manifest.id);
  mkdirSync(plugin, { recursive: true });
  writeFileSync(join(root, MARKER), '');
  for (const file of ['main.js', 'manifest.json', 'styles.css'])
    copyFileSync(join(REPOSITORY, file), join(plugin, file));
  const save = (name: string, value: unknown) => writeFileSync(join(settings, name), JSON.stringify(value));
  save('community-plugins.json', [manifest.id]);
  save('daily-notes.json', { folder: '01 Daily', template: '00 System/Templates/Daily' });
  save('templates.json', { folder: '00 System/Templates' });
  await playWeek(new Stage(root));
}

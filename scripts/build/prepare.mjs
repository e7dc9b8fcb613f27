// npm runs this after it has installed a checkout, and before it packs one.
import { execFileSync } from 'node:child_process';
import { existsSync, lstatSync, mkdirSync, readFileSync, realpathSync, unlinkSync } from 'node:fs';
import { join } from 'node:path';

const root = join(import.meta.dirname, '../..');

const npm = (...args) =>
  execFileSync(process.execPath, [process.env.npm_execpath, ...args], { cwd: root, encoding: 'utf8' }).trim();

/**
 * To install from a git URL, npm makes a temporary clone and runs `npm install` in it. With `--global` it passes that flag
 * on by mistake (https://github.com/npm/cli/issues/8440). The clone then gets no build tools, and a link to it replaces
 * the empty folder into which npm is about to unpack the package.
 */
function repairGlobalInstall() {
  const { name } = JSON.parse(readFileSync(join(root, 'package.json'), 'utf8'));
  const installed = join(npm('root', '--global'), name);
  const isLink = lstatSync(installed, { throwIfNoEntry: false })?.isSymbolicLink();
  if (isLink && realpathSync.native(installed) === realpathSync.native(root)) {
    unlinkSync(installed);
    mkdirSync(installed);
  }
  npm('ci', '--global=false', '--location=project', `--prefix=${root}`, '--include=dev', '--ignore-scripts');
}

// npm sets this variable only in such a clone.
if (process.env._PACOTE_NO_PREPARE_ && !existsSync(join(root, 'node_modules'))) repairGlobalInstall();
await import('../../esbuild.config.mjs');

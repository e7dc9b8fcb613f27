import { existsSync, statSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { SignoffError } from '../../src/core/base/errors';
import { decodeText } from '../../src/core/base/text/decode';
import { SETTINGS_FOLDER } from '../node/node-files';
import { readWhole, TooLargeError } from '../node/read-whole';
import type { Terminal } from './terminal';

/** The folder that `--vault` or `SIGNOFF_VAULT` names, else the nearest vault at or above the current folder. */
export function locateVault(terminal: Terminal, option: string | undefined): string | undefined {
  const named = option || terminal.env.SIGNOFF_VAULT;
  if (named) return resolve(terminal.cwd(), named);
  for (let folder = terminal.cwd(); ; folder = dirname(folder)) {
    if (isVault(folder)) return folder;
    if (folder === dirname(folder)) return undefined;
  }
}

export function findVault(terminal: Terminal, option: string | undefined): string {
  const root = locateVault(terminal, option);
  if (root === undefined) {
    throw new SignoffError(
      'not-found',
      () => 'There is no vault here. Pass --vault DIR, or set SIGNOFF_VAULT.',
    );
  }
  if (!existsSync(root) || !statSync(root).isDirectory()) {
    throw new SignoffError('not-found', () => `The vault ${root} is not a folder.`);
  }
  return root;
}

/**
 * A vault on a server often has no `.obsidian`. AGENTS.md counts only with `route_map`, since code repositories have
 * one too.
 */
function isVault(folder: string): boolean {
  if (existsSync(join(folder, SETTINGS_FOLDER))) return true;
  return ['AGENTS.md', 'agents.md', 'CLAUDE.md'].some((name) => {
    try {
      return /^route_map:/m.test(decodeText(readWhole(join(folder, name))));
    } catch (error) {
      // Taken for a vault, so that the error names this file and not a missing vault.
      return error instanceof TooLargeError;
    }
  });
}

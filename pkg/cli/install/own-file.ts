import { lstatSync, mkdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { textHash } from '../../../src/core/base/hash';
import { decodeText } from '../../../src/core/base/text/decode';
import { removeWhenFree } from '../../node/in-use';
import type { Client } from '../clients/client';
import type { UserMachine } from '../clients/machine';
import { ConfigProblem } from './config/format';
import type { InstallSession, StepResult } from './install-session';
import { readUserFile, replaceUserFile } from './user-file';

/** A file that install writes whole, and that is the same for every vault. */
export interface OwnFile {
  readonly kind: 'skill' | 'plugin';
  readonly file: string;
  readonly text: string;
}

/** For a client that runs hooks through a plugin. The build puts that beside the command's bundles. */
export function pluginOf(machine: UserMachine, { kind, hooksPlugin: file }: Client): OwnFile | undefined {
  if (!file) return undefined;
  const built = join(dirname(machine.realPath(machine.script)), 'lib', `${kind.name}-plugin.js`);
  return { kind: 'plugin', file, text: decodeText(readFileSync(built)) };
}

type OwnFileState = 'current' | 'older' | 'changed' | 'missing' | 'dangling';

export function stateOf(session: InstallSession, { file, text: wanted }: OwnFile): OwnFileState {
  const text = readUserFile(file);
  if (text === null)
    return isLink(dirname(file)) && !session.machine.exists(dirname(file)) ? 'dangling' : 'missing';
  if (text === wanted) return 'current';
  return wasInstalled(session, file, text) ? 'older' : 'changed';
}

export async function addOwnFile(session: InstallSession, client: string, own: OwnFile): Promise<StepResult> {
  const { kind, file, text } = own;
  const state = stateOf(session, own);
  if (state === 'changed')
    return { action: 'kept', reason: `${file} is not as install wrote it, so it stays.` };
  if (state === 'dangling')
    throw new ConfigProblem('its folder is a link that leads nowhere. Delete that link');
  await session.record(session.withAdded(file, [{ kind, client, file, hash: textHash(text) }]), () => {
    if (state === 'current') return;
    mkdirSync(dirname(file), { recursive: true });
    replaceUserFile(file, readUserFile(file), text);
  });
  return { action: state === 'current' ? 'unchanged' : state === 'older' ? 'updated' : 'added' };
}

export function removeOwnFile(session: InstallSession, file: string): StepResult {
  const kept = (reason: string): StepResult => ({ action: 'kept', reason });
  const text = readUserFile(file);
  if (session.others.some(({ additions }) => additions.some((each) => each.file === file)))
    return kept('Another vault uses it.');
  if (isLink(dirname(file)) || isLink(file))
    return kept('It has become a link, which another program looks after.');
  if (text !== null && !wasInstalled(session, file, text)) return kept('It has been changed since.');
  if (!session.dryRun) removeWhenFree(file);
  return { action: 'removed' };
}

function wasInstalled({ manifest, others }: InstallSession, file: string, text: string): boolean {
  return [manifest, ...others]
    .flatMap(({ additions }) => additions)
    .some((each) => 'hash' in each && each.file === file && each.hash === textHash(text));
}

export function isLink(path: string): boolean {
  return lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink() ?? false;
}

// The version that the `obsidian` package brings, so that daily notes get the same names as in the app.
import moment from 'moment';
import { basename } from 'node:path';
import { randomId } from '../../src/core/base/random-id';
import type { NoteIndex } from '../../src/core/markdown/note-index';
import { dayNamesWith, type Ports } from '../../src/core/vault/ports';
import { cacheFileOf } from './cache-file';
import { nodeCodec } from './node-codec';
import { nodeFiles } from './node-files';
import { indexOfTree, readNoteIndex } from './note-index';
import { outsideFiles } from './outside-files';
import { scan, type Listing } from './scan';
import { readDeviceId } from './user-folders';
import { pathsIn, walkStored } from './walk';

export function nodePorts(root: string, environment: NodeJS.ProcessEnv): Ports {
  let device: string | undefined;
  return {
    vaultName: basename(root),
    files: nodeFiles(root),
    outside: outsideFiles(environment),
    codec: nodeCodec,
    clock: { now: () => new Date() },
    ids: { next: randomId, device: () => (device ??= readDeviceId(environment)) },
    dayNames: dayNamesWith(moment, async () => (await import('./bundles/languages')).moment),
    index: async (progress) => readNoteIndex(root, progress, cacheFileOf(root, environment)),
  };
}

/**
 * Answers every listing, scan and index from one listing of the vault, which is made now unless it is given. The ports
 * then miss any change, so they are for one operation that changes no note.
 */
export function withOneListing<Given extends Ports>(
  ports: Given,
  root: string,
  environment: NodeJS.ProcessEnv,
  listing?: Listing,
): Given {
  const tree = listing?.tree ?? walkStored(root, '');
  let index: NoteIndex | undefined;
  return {
    ...ports,
    files: {
      ...ports.files,
      scan: async (progress) => (listing ??= scan(root, progress, tree)),
      list: async (folder) => (folder === '' ? pathsIn(tree) : ports.files.list(folder)),
    },
    index: async (progress) => (index ??= indexOfTree(tree, progress, cacheFileOf(root, environment))),
  };
}

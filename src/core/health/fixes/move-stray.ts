import * as z from 'zod/mini';
import { SignoffError } from '../../base/errors';
import { joinPath, nameOf } from '../../base/paths';
import { loadRecords } from '../../records/load-records';
import type { Context } from '../../vault/context';
import { defineOperation } from '../../vault/operation';
import type { WriteDetails } from '../../writes/commit';
import { readLog } from '../../writes/log/read-log';
import { commitMove } from '../../writes/move/commit-move';
import { findStrayFiles, scratchFolder } from '../rules/stray-file';
import { readVaultState } from '../vault-state';
import { freePath } from './archive';
import { vaultPath } from './vault-path';

/** Moves a stray file to the scratch folder. Nothing links to it, so no note changes. */
export const moveToScratch = defineOperation({
  name: 'file.move',
  access: 'decide',
  input: z.object({ path: vaultPath }),
  run: async (context, { path }) => {
    const state = await readVaultState(context, await loadRecords(context));
    const folder = scratchFolder(context.control);
    if (!folder || !findStrayFiles(state).some((finding) => finding.path === path))
      throw new SignoffError('conflict', (t) => t.audit.notStray(path));
    const to = freePath(state, joinPath(folder, nameOf(path)));
    await move(context, path, to, { action: 'file.move', summary: (t) => t.audit.moved(nameOf(path)) });
    return { path: to };
  },
});

/** Moves a stray file back. `path` is where the file is now. */
export const moveBack = defineOperation({
  name: 'file.restore',
  access: 'decide',
  input: z.object({ path: vaultPath }),
  run: async (context, { path }) => {
    const { entries } = await readLog(context, { path, limit: 20 });
    const moved = entries.find(({ action, paths }) => action === 'file.move' && paths[1] === path);
    const to = moved?.paths[0];
    if (!to) throw new SignoffError('not-found', (t) => t.audit.notStray(path));
    await move(context, path, to, { action: 'file.restore', summary: nameOf(to), undoes: moved.id });
    return { path: to };
  },
});

function move(context: Context, from: string, to: string, details: WriteDetails) {
  return commitMove(context, { from, to, files: [from], edits: [] }, details);
}

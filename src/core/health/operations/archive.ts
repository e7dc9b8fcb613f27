import * as z from 'zod/mini';
import { defineOperation } from '../../vault/operation';
import { archive, restore } from '../archive';
import { vaultPath } from './vault-path';

export const archiveNote = defineOperation({
  name: 'note.archive',
  access: 'decide',
  input: z.object({ path: vaultPath }),
  run: async (context, { path }) => ({ path: await archive(context, path) }),
});

export const restoreNote = defineOperation({
  name: 'note.restore',
  access: 'decide',
  input: z.object({ path: vaultPath, to: vaultPath }),
  run: async (context, { path, to }) => {
    await restore(context, { from: path, to });
    return { path: to };
  },
});

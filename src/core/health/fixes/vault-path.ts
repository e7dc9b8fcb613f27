import * as z from 'zod/mini';
import { filledText } from '../../base/validation';
import { normalizeVaultPath } from '../../base/vault/paths';

/** A path as typed, read as Obsidian would list it. */
export const vaultPath = z.pipe(filledText, z.transform(normalizeVaultPath));

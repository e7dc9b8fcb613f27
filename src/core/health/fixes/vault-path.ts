import * as z from 'zod/mini';
import { filledText } from '../../base/validation';
import { normalizeVaultPath } from '../../base/vault/paths';

/** The input schema of a path, which it normalizes to the form in which Obsidian lists it. */
export const vaultPath = z.pipe(filledText, z.transform(normalizeVaultPath));

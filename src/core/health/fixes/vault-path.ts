import * as z from 'zod/mini';
import { normalizeVaultPath } from '../../base/paths';
import { filledText } from '../../base/validation';

/** The input schema of a path, which it normalizes to the form in which Obsidian lists it. */
export const vaultPath = z.pipe(filledText, z.transform(normalizeVaultPath));

import * as z from 'zod/mini';
import { filledText } from '../../base/validation';
import { tidyPath } from '../../base/vault/paths';

/** A path as typed, read as Obsidian would list it. */
export const vaultPath = z.pipe(filledText, z.transform(tidyPath));

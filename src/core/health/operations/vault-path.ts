import * as z from 'zod/mini';
import { filledText } from '../../validation';
import { tidyPath } from '../../vault/paths';

/** A path as typed, read as Obsidian would list it. */
export const vaultPath = z.pipe(filledText, z.transform(tidyPath));

import { existsSync, readdirSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { normalizeLinkName } from '../../src/core/markdown/links/link-syntax';

/**
 * The absolute path on disk for a vault path. Obsidian lists names as NFC and with plain spaces, but
 * they may be stored otherwise. What does not exist yet keeps its name. This does not confine the path.
 */
export function diskPath(root: string, path: string): string {
  const plain = resolve(join(root, path));
  if (existsSync(plain)) return plain;
  return path.split('/').reduce((folder, name) => join(folder, storedName(folder, name)), resolve(root));
}

function storedName(folder: string, name: string): string {
  if (existsSync(join(folder, name))) return name;
  try {
    const wanted = normalizeLinkName(name);
    return readdirSync(folder).find((stored) => normalizeLinkName(stored) === wanted) ?? name;
  } catch {
    // Whoever uses the path meets the same fault, and can say what was being done.
    return name;
  }
}

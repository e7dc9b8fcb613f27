import type { App, CachedMetadata, TFile } from 'obsidian';
import { causeOf } from '../core/errors';
import { isCanvas } from '../core/notes/canvas';
import type { Note, NoteIndex } from '../core/notes/note-index';
import { readProperties } from '../core/notes/properties';
import { readNote } from '../core/notes/read-note';
import { isMarkdown } from '../core/vault/paths';
import { treeBelow } from './obsidian-files';

/** The note index from Obsidian's cache. The only text that it reads is canvases, and notes whose properties look broken. */
export async function readCachedIndex(
  { vault, metadataCache }: App,
  secrets: NoteIndex['secrets'],
): Promise<NoteIndex> {
  const tree = treeBelow(vault.getRoot());
  const notes = new Map<string, Note>();
  const resolve = (linkpath: string, source: string) =>
    metadataCache.getFirstLinkpathDest(linkpath, source)?.path ?? null;
  let complete = true;

  const fromCache = async (file: TFile): Promise<Note> => {
    const { path } = file;
    const cache = metadataCache.getFileCache(file);
    const resolved = metadataCache.resolvedLinks[path];
    // There is no public sign that indexing is over, other than every note having its row.
    if (!resolved) complete = false;
    const links = { resolved: resolved ?? {}, unresolved: metadataCache.unresolvedLinks[path] ?? {} };
    if (!cache || !mayHideProperties(cache)) return { path, properties: cache?.frontmatter ?? {}, ...links };
    const { properties, damage } = readProperties(await vault.cachedRead(file));
    return { path, properties, damage, ...links };
  };

  for (const path of tree.files) {
    const file = isMarkdown(path) || isCanvas(path) ? vault.getFileByPath(path) : null;
    if (!file) continue;
    try {
      // Obsidian indexes canvases only while its Canvas plugin is on.
      notes.set(
        path,
        isCanvas(path) ? readNote(path, await vault.cachedRead(file), resolve) : await fromCache(file),
      );
    } catch (error) {
      notes.set(path, {
        path,
        properties: {},
        resolved: {},
        unresolved: {},
        damage: { part: 'file', cause: causeOf(error) },
      });
    }
  }
  return { ...tree, secrets, notes, complete, modifiedAt: (path) => vault.getFileByPath(path)?.stat.mtime };
}

/** Invalid YAML yields no `frontmatter` and no error. What is left of it in the cache is not documented. */
function mayHideProperties({ frontmatter, sections }: CachedMetadata): boolean {
  const first = sections?.[0];
  return !frontmatter && first !== undefined && (first.type === 'yaml' || first.type === 'thematicBreak');
}

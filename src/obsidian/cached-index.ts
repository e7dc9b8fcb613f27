import type { App, CachedMetadata, TFile } from 'obsidian';
import { causeOf } from '../core/base/errors';
import { isMarkdown } from '../core/base/paths';
import { mixed, quickHash } from '../core/base/quick-hash';
import { isCanvas } from '../core/markdown/canvas';
import type { LinkResolver } from '../core/markdown/links/link-resolver';
import { normalizeLinkName } from '../core/markdown/links/link-syntax';
import type { Note, NoteIndex } from '../core/markdown/note-index';
import { readProperties } from '../core/markdown/properties/read-properties';
import { readNote } from '../core/markdown/read-note';
import { inSlices } from '../core/vault/in-slices';
import type { Progress } from '../core/vault/ports';
import { treeBelow, withinLimit } from './obsidian-files';
import { SLICE_SIZE } from './pacer';
import type { TextScan } from './text-scan';

/**
 * Builds the note index from Obsidian's cache. It reads the text of only canvases, and of notes whose properties look
 * broken.
 */
export async function readCachedIndex(
  app: App,
  { found: secrets, numbered }: Pick<TextScan, 'found' | 'numbered'>,
  progress?: Progress,
): Promise<NoteIndex> {
  const { vault, metadataCache } = app;
  const tree = treeBelow(vault.getRoot());
  const notes = new Map<string, Note>();
  const resolve = linkResolver(app);
  let complete = true;

  const noteOf = async (file: TFile): Promise<Note> => {
    const { path } = withinLimit(file);
    // Obsidian indexes canvases only while its Canvas plugin is on.
    if (isCanvas(path)) return readNote(path, await vault.cachedRead(file), resolve);
    const cache = metadataCache.getFileCache(file);
    const row = metadataCache.resolvedLinks[path];
    // There is no public sign that indexing is over, other than every note having its row.
    if (!row) complete = false;
    // The rows are copied, since an edited note is compared with what it was, and Obsidian may change a row in place.
    const links = { resolved: { ...row }, unresolved: { ...metadataCache.unresolvedLinks[path] } };
    const { size } = file.stat;
    const traits = cache
      ? { size, fingerprint: fingerprintOf(size, cache), numberedLine: numbered.get(path) }
      : undefined;
    const rest = { ...links, subpaths: cache ? subpathsIn(cache) : undefined, traits };
    if (!cache || !mayHideProperties(cache)) return { path, properties: cache?.frontmatter ?? {}, ...rest };
    const { properties, damage } = readProperties(await vault.cachedRead(file));
    return { path, properties, damage, ...rest };
  };
  const take = async (path: string) => {
    const file = vault.getFileByPath(path);
    try {
      if (file) notes.set(path, await noteOf(file));
      else notes.delete(path);
    } catch (error) {
      const damage = { part: 'file', cause: causeOf(error) } as const;
      notes.set(path, { path, properties: {}, resolved: {}, unresolved: {}, damage });
    }
  };

  await inSlices({ progress, sliceSize: SLICE_SIZE }, 'reading', tree.files, async (paths) => {
    for (const path of paths) if (isMarkdown(path) || isCanvas(path)) await take(path);
  });
  return {
    ...tree,
    secrets,
    notes,
    complete,
    resolve,
    reread: (path) => take(path).then(() => secrets.get(path) ?? []),
    anchorsOf: (path) => {
      const { headings = [], blocks = {} } = metadataCache.getCache(path) ?? {};
      return [...headings.map(({ heading }) => heading), ...Object.keys(blocks).map((id) => `^${id}`)];
    },
    modifiedAt: (path) => vault.getFileByPath(path)?.stat.mtime,
  };
}

export function linkResolver({ metadataCache }: App): LinkResolver {
  return (linkpath, source) => metadataCache.getFirstLinkpathDest(linkpath, source)?.path ?? null;
}

function subpathsIn({ frontmatterLinks, links, embeds }: CachedMetadata): string[] | undefined {
  let subpaths: string[] | undefined;
  for (const references of [frontmatterLinks, links, embeds]) {
    for (const { link } of references ?? []) {
      const hash = link.indexOf('#');
      const subpath = hash < 0 ? '' : link.slice(hash + 1).trim();
      if (subpath) (subpaths ??= []).push(`${normalizeLinkName(link.slice(0, hash).trim())}#${subpath}`);
    }
  }
  return subpaths;
}

/** Notes of one size seldom have their blocks and links at the same places, and the same title. */
function fingerprintOf(size: number, { sections, links, headings }: CachedMetadata): number {
  let hash = mixed(quickHash(headings?.[0]?.heading ?? ''), size);
  for (const { position } of sections ?? []) hash = mixed(hash, position.end.offset);
  for (const { position } of links ?? []) hash = mixed(hash, position.start.offset);
  return hash;
}

/** Invalid YAML yields no `frontmatter` and no error. What is left of it in the cache is not documented. */
function mayHideProperties({ frontmatter, sections }: CachedMetadata): boolean {
  const first = sections?.[0];
  return !frontmatter && first !== undefined && (first.type === 'yaml' || first.type === 'thematicBreak');
}

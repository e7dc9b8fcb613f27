import picomatch from 'picomatch/posix';
import { comparablePath, isWithin, leavesVault, normalizeVaultPath, parentOf } from '../../base/paths';
import { toCaseless } from '../../base/text/normalize';
import { isMachinePath } from './flat-map';

export type PathTest = (path: string) => boolean;

/** A glob becomes a regular expression, and a far longer one fails to compile. */
export const MAX_GLOB_LENGTH = 1000;

/** A place that a rule names, and all that lies below it. */
export interface PathPattern {
  /** Takes a path in the form that `comparablePath` gives. */
  readonly matches: PathTest;
  /** Paths of which one must exist for anything to match. It is empty if a match may be anywhere. */
  readonly anchors: readonly string[];
}

const LINK = /^!?\[\[([^\]|#]+)[^\]]*\]\]$|^\[[^\]]*\]\(<?([^)#>]+)[^)]*\)$/;
export const GLOB_SIGN = /[*?{]/;

/**
 * Reads a place as people write one: a path from the vault's root with or without `.md`, a glob, a link, or a full path
 * on some machine. `bareNames` says whether a note's name counts without brackets too, wherever the note is.
 */
export function pathPattern(written: string, vaultName: string, { bareNames = false } = {}): PathPattern {
  const { paths, linked } = readPlace(written, vaultName);
  const tests = paths.map(comparablePath).map((path): PathTest => {
    const asNote = `${path.replace(/\.md$/, '')}.md`;
    const isGlob = GLOB_SIGN.test(path) && path.length <= MAX_GLOB_LENGTH;
    const glob = isGlob
      ? picomatch([path, `${path}/**`, asNote], { dot: true, nocase: true, nonegate: true })
      : undefined;
    const endings = linked !== undefined || bareNames ? [`/${asNote}`, ...(linked ? [`/${path}`] : [])] : [];
    return (each) =>
      isWithin(each, path) ||
      each === asNote ||
      endings.some((ending) => each.endsWith(ending)) ||
      (glob?.(each) ?? false);
  });
  const fixed = paths.map((path) =>
    GLOB_SIGN.test(path) ? parentOf(path.slice(0, path.search(GLOB_SIGN))) : path,
  );
  return {
    matches: (path) => tests.some((test) => test(path)),
    anchors: linked !== undefined || fixed.includes('') ? [] : fixed.flatMap((path) => [path, `${path}.md`]),
  };
}

/** The vault paths that a written place may stand for, and a link's target if it is a link. */
export function readPlace(written: string, vaultName: string): { paths: string[]; linked?: string } {
  const [, wikilink, address] = LINK.exec(written.trim()) ?? [];
  const linked = wikilink ?? address?.replaceAll('%20', ' ');
  // A folder may well be called `[old]` or `!inbox`, so the text always counts as a plain path too.
  return { linked, paths: [written, linked ?? []].flat().flatMap((each) => vaultPathsFor(each, vaultName)) };
}

/** A full path differs from one device to the next, up to the vault's folder. Where that is not in it, any ending may be meant. */
function vaultPathsFor(written: string, vaultName: string): string[] {
  const path = normalizeVaultPath(written);
  if (!/^\s*[\\/]/.test(written) && !leavesVault(path)) return path === '' ? [] : [path];
  const names = path.split('/');
  const endings = names.map((_, at) => names.slice(at).join('/'));
  const belowVault = endings.filter(
    (_, at) => comparablePath(names[at - 1] ?? '') === comparablePath(vaultName),
  );
  const isOnDisk = leavesVault(path) || isMachinePath(written);
  const paths =
    belowVault.length > 0
      ? [path, ...belowVault]
      : isOnDisk
        ? endings.filter((each) => !GLOB_SIGN.test(each.split('/')[0] ?? ''))
        : [path];
  return paths.filter((each) => each !== '' && !leavesVault(each));
}

/** Obsidian's "Excluded files" are not globs: each is a `/regex/` or a prefix, and case is ignored. */
export function matchIgnored(filters: readonly string[]): PathTest {
  const tests = filters.flatMap((filter): PathTest[] => {
    if (!/^\/.+\/$/.test(filter)) {
      const prefix = toCaseless(filter);
      return [(path) => path.toLowerCase().startsWith(prefix)];
    }
    try {
      const pattern = new RegExp(filter.slice(1, -1), 'i');
      return [(path) => pattern.test(path)];
    } catch {
      return [];
    }
  });
  return (path) => tests.some((test) => test(path));
}

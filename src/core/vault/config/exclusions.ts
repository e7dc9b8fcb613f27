import picomatch from 'picomatch/posix';
import { isWithin, normalizeVaultPath } from '../../base/paths';
import { toCaseless } from '../../base/text/normalize';

export type PathTest = (path: string) => boolean;

/** A glob becomes a regular expression, and a far longer one fails to compile. */
export const MAX_GLOB_LENGTH = 1000;

/**
 * Makes a test from the map's `exclude`, which lists paths and globs from the vault's root. Each also covers what lies
 * below it.
 */
export function matchExcluded(patterns: readonly string[]): PathTest {
  const tests = patterns
    .map(normalizeVaultPath)
    .filter((pattern) => pattern !== '')
    .map((pattern): PathTest => {
      // A folder may well be called `[old]` or `!inbox`, so a pattern always matches as plain text too.
      const isPlainMatch: PathTest = (path) => isWithin(path.toLowerCase(), pattern.toLowerCase());
      if (!/[*?{]/.test(pattern) || pattern.length > MAX_GLOB_LENGTH) return isPlainMatch;
      const isGlobMatch = picomatch([pattern, `${pattern}/**`], { dot: true, nocase: true, nonegate: true });
      return (path) => isPlainMatch(path) || isGlobMatch(path);
    });
  return (path) => tests.some((test) => test(path));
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

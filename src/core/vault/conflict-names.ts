/** What a sync service adds at the end of a name, before any extension. */
const beforeExtension = (marks: readonly RegExp[], flags = '') =>
  new RegExp(`(?:${marks.map((mark) => mark.source).join('|')})(?=(?:\\.[^./]+)?$)`, flags);

/** Matches the names that only a sync service gives. Nobody names a file like this by hand. */
const UNMISTAKABLE = beforeExtension(
  [
    // Obsidian Sync, Dropbox and Nextcloud. Each puts a date in the brackets.
    / ?[(（][^()（）/]*(?:conflicted copy|冲突副本|衝突副本|衝突的複本)[^/]*\d{4}-?\d\d-?\d\d[^/]*[)）]/,
    // Syncthing, then older Nextcloud and ownCloud.
    /\.sync-conflict-\d{8}-\d{6}(?:-[a-z0-9]{7})?/,
    /_conflict-\d{8}-\d{6}/,
  ],
  'i',
);

const LIKELY = beforeExtension([
  // OneDrive adds the computer's name, which can be told only where it is a default one.
  /-(?:DESKTOP|LAPTOP)-[A-Z0-9]{7,8}(?:-\d+)?/,
  /-[^-/]+(?:['’]s |的)(?:MacBook(?: Air| Pro)?|iMac|Mac mini|Mac Studio)(?: \(\d+\))?(?:-\d+)?/,
  // Dropbox, then Google Drive.
  / \((?:[Cc]onflicted copy|Case Conflict|Unicode Encoding Conflict)(?: \d+)?\)/,
  / ?\[Conflict(?: \d+)?\]/,
]);

/** iCloud and Google Drive only add a number, as people do too. */
const NUMBERED = beforeExtension([/ [2-9]/, / \([1-9]\)/]);

const SIGN_OF_COPY = /conflict|[冲衝]突|TOP-|Mac|(?: \d|\d\))\.\w+$/i;

export function isNamedAsConflict(path: string): boolean {
  return UNMISTAKABLE.test(path);
}

/**
 * If a path looks like a sync service's conflict copy, gives the original's path and how certain the name makes that.
 */
export function readConflictName(
  path: string,
): { original: string; certainty: 'certain' | 'likely' | 'possible' } | undefined {
  // This quick test rules out most paths, so that the slower patterns seldom run.
  if (!SIGN_OF_COPY.test(path)) return undefined;
  const suffix = [UNMISTAKABLE, LIKELY, NUMBERED].find((each) => each.test(path));
  const certainty = suffix === UNMISTAKABLE ? 'certain' : suffix === LIKELY ? 'likely' : 'possible';
  return suffix && { original: path.replace(suffix, ''), certainty };
}

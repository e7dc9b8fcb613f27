/** Guesses: an empty path gives `/`, and `.` and `..` are left as they are. */
export function normalizePath(path: string): string {
  const tidy = path.replace(/[\\/]+/g, '/').replace(/^\/|\/$/g, '');
  return tidy.replace(/[\u00a0\u202f]/g, ' ').normalize('NFC') || '/';
}

export function parseLinktext(linktext: string): { path: string; subpath: string } {
  const hash = linktext.includes('#') ? linktext.indexOf('#') : linktext.length;
  return { path: linktext.slice(0, hash), subpath: linktext.slice(hash) };
}

export function getLinkpath(linktext: string): string {
  return parseLinktext(linktext).path;
}

/** The folder that holds a path; empty at the top of the vault. */
export function parentOf(path: string): string {
  return path.slice(0, Math.max(path.lastIndexOf('/'), 0));
}

export function nameOf(path: string): string {
  return path.slice(path.lastIndexOf('/') + 1);
}

export function joinPath(folder: string, name: string): string {
  return folder === '' ? name : `${folder}/${name}`;
}

export function isDotPath(path: string): boolean {
  return path.startsWith('.') || path.includes('/.');
}

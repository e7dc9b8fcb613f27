import { toComposed } from './text/normalize';

/**
 * Spells a path as Obsidian lists it: composed, with single forward slashes and none at the ends. `..` stays in place.
 */
export function normalizeVaultPath(path: string): string {
  return toComposed(path)
    .replace(/[\u00a0\u202f]/g, ' ')
    .trim()
    .split(/[\\/]/)
    .filter((segment) => segment !== '' && segment !== '.')
    .join('/');
}

/** Windows takes a backslash for a separator too. */
export function leavesVault(path: string): boolean {
  return /^(?:[a-z]:|~)(?:[\\/]|$)/i.test(path) || /(?:^|[\\/])\.\.(?:[\\/]|$)/.test(path);
}

/** Dot folders are invisible to Obsidian, and `node_modules` is nobody's notes. */
export function isHiddenName(name: string): boolean {
  return name.startsWith('.') || name === 'node_modules';
}

export function isHidden(path: string): boolean {
  return path.split('/').some(isHiddenName);
}

/** Whether `path` is `folder` or lies below it. The root (`''`) holds everything. */
export function isWithin(path: string, folder: string): boolean {
  return folder === '' || path === folder || (path.startsWith(folder) && path[folder.length] === '/');
}

export function joinPath(...parts: string[]): string {
  return parts.filter((part) => part !== '').join('/');
}

export function parentOf(path: string): string {
  return path.slice(0, Math.max(0, path.lastIndexOf('/')));
}

export function nameOf(path: string): string {
  return path.slice(path.lastIndexOf('/') + 1);
}

/** Gives the extension in lower case and without the dot, or `''` when there is none. */
export function extensionOf(path: string): string {
  const dot = path.lastIndexOf('.');
  return dot > path.lastIndexOf('/') + 1 ? path.slice(dot + 1).toLowerCase() : '';
}

export function isBinary(path: string): boolean {
  return /^(?:png|jpe?g|gif|webp|avif|bmp|heic|pdf|mp[34]|m4a|wav|ogg|flac|webm|mov|mkv|zip|gz|epub|(?:doc|xls|ppt)x?)$/.test(
    extensionOf(path),
  );
}

/** Whether a name is that of a text file. Anything else is an attachment. */
export function isTextFile(path: string): boolean {
  return /^(?:md|canvas|base|jsonl?|txt|log|[ct]sv|ya?ml|toml|xml|html?|svg|css|[cm]?js|ts|py|sh|ps1|sql|ics|bib|tex)$/.test(
    extensionOf(path),
  );
}

/** The name of the stub that iCloud leaves in place of a file that it has evicted from the disk. */
export function placeholderOf(name: string): string {
  return `.${name}.icloud`;
}

export function isMarkdown(path: string): boolean {
  return extensionOf(path) === 'md';
}

/** Gives the name that Obsidian shows, without the folder or `.md`. */
export function titleOf(path: string): string {
  return nameOf(path).replace(/\.md$/i, '');
}

/** Orders texts the same way on every device, whatever its language. */
export function compareText(a: string, b: string): number {
  return a < b ? -1 : a > b ? 1 : 0;
}

/**
 * Gives the same result for two paths that some disk treats as one. macOS and Windows ignore more differences than
 * `toLowerCase` removes.
 */
export function comparablePath(path: string): string {
  if (!/[^ -~]/.test(path)) return path.toLowerCase();
  return toComposed(
    path
      .replace(/[\u200c-\u200f\u206a-\u206f]/g, '')
      .toUpperCase()
      .toLowerCase(),
  );
}

/** Corrects the letter case of each part of a path that exists to how it is stored. `namesIn` lists one folder. */
export function inStoredSpelling(path: string, namesIn: (folder: string) => readonly string[]): string {
  return path.split('/').reduce((folder, name) => {
    const names = namesIn(folder);
    const comparable = comparablePath(name);
    return joinPath(
      folder,
      names.includes(name) ? name : (names.find((each) => comparablePath(each) === comparable) ?? name),
    );
  }, '');
}

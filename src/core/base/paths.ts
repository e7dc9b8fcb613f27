import { toComposed } from './text/normalize';

/** Forward slashes, none doubled or at the ends, and NFC, as Obsidian lists paths. Leaves `..` in place. */
export function normalizeVaultPath(path: string): string {
  return toComposed(path)
    .replace(/[\u00a0\u202f]/g, ' ')
    .trim()
    .split(/[\\/]/)
    .filter((segment) => segment !== '' && segment !== '.')
    .join('/');
}

export function leavesVault(path: string): boolean {
  return /^(?:[a-z]:|~)(?:\/|$)/i.test(path) || /(?:^|\/)\.\.(?:\/|$)/.test(path);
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

/** In lower case and without the dot; empty when there is none. */
export function extensionOf(path: string): string {
  const dot = path.lastIndexOf('.');
  return dot > path.lastIndexOf('/') + 1 ? path.slice(dot + 1).toLowerCase() : '';
}

export function isBinary(path: string): boolean {
  return /^(?:png|jpe?g|gif|webp|avif|bmp|heic|pdf|mp[34]|m4a|wav|ogg|flac|webm|mov|mkv|zip|gz|epub|(?:doc|xls|ppt)x?)$/.test(
    extensionOf(path),
  );
}

export function isMarkdown(path: string): boolean {
  return extensionOf(path) === 'md';
}

/** The name that Obsidian shows: no folder, and no `.md`. */
export function titleOf(path: string): string {
  return nameOf(path).replace(/\.md$/i, '');
}

/** An order that is the same on every device, whatever its language. */
export function compareText(a: string, b: string): number {
  return a < b ? -1 : a > b ? 1 : 0;
}

/** Equal for two names that some disk takes for one: macOS and Windows fold more than `toLowerCase` does. */
export function comparablePath(path: string): string {
  if (!/[^ -~]/.test(path)) return path.toLowerCase();
  return toComposed(
    path
      .replace(/[\u200c-\u200f\u206a-\u206f]/g, '')
      .toUpperCase()
      .toLowerCase(),
  );
}

/** The path with each part that exists spelled as it is stored. `namesIn` lists one folder. */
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

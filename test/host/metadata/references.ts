import type * as Api from 'obsidian';

/** Only `]]` closes a wikilink, it stays on one line, and of nested ones only the inner counts. */
const WIKILINK = /!?\[\[((?:(?!\[\[)[^\n])+?)\]\]/y;

/** The wikilink or embed that starts at `offset`, if there is one. */
export function wikilinkAt(text: string, offset: number): Api.Reference | null {
  WIKILINK.lastIndex = offset;
  const [original, inner] = WIKILINK.exec(text) ?? [];
  if (original === undefined || inner === undefined || inner.startsWith(']]')) return null;
  // A leading pipe is part of the name: the app lists `[[|x]]` as unresolved under `|x`.
  const pipe = inner.indexOf('|');
  const link = tidy(pipe > 0 ? inner.slice(0, pipe).replace(/\\$/, '') : inner);
  const label = pipe > 0 ? inner.slice(pipe + 1).trim() : link.split('#').filter(Boolean).join(' > ');
  return { link, original, displayText: label };
}

/** The link text that a Markdown link's destination stands for, or null if it leads out of the vault. */
export function internalTarget(destination: string): string | null {
  const isExternal = destination.includes(':') && !/^\.\.?\//.test(destination);
  if (destination === '' || isExternal) return null;
  try {
    return tidy(decodeURI(destination));
  } catch {
    // The app does not index a link with a malformed escape.
    return null;
  }
}

function tidy(link: string): string {
  return link.replaceAll('\u00a0', ' ').trim().normalize('NFC');
}

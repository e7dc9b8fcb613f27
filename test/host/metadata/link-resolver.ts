import { nameOf, parentOf } from '../paths';
import type { TFile } from '../vault/files';

function applyDots(folder: string, relative: string): string {
  const names = folder.split('/').filter(Boolean);
  for (const name of relative.split('/')) {
    if (name === '..') names.pop();
    else if (name !== '.') names.push(name);
  }
  return names.join('/');
}

/** Picks the file that a link means, by the rules that people have observed in the app. Case never matters. */
export class LinkResolver {
  readonly #byName = new Map<string, Set<TFile>>();

  add(file: TFile): void {
    const name = file.name.toLowerCase();
    this.#byName.set(name, (this.#byName.get(name) ?? new Set<TFile>()).add(file));
  }

  remove(file: TFile, knownAs: string): void {
    this.#byName.get(nameOf(knownAs).toLowerCase())?.delete(file);
  }

  resolve(linkpath: string, sourcePath: string): TFile | null {
    const written = linkpath.toLowerCase();
    const isFullName = nameOf(written).includes('.') && this.named(written).length > 0;
    const link = isFullName ? written : `${written}.md`;
    const candidates = this.named(link);
    if (!link.includes('/') && candidates.length === 1) return candidates[0] ?? null;

    const folder = parentOf(sourcePath).toLowerCase();
    const wanted = /^\.\.?\//.test(link) ? applyDots(folder, link) : link.replace(/^\//, '');
    const pathOf = (file: TFile) => file.path.toLowerCase();
    // An exact path from the top of the vault wins even over a sibling of the source.
    const exact = candidates.find((file) => pathOf(file) === wanted);
    if (exact || link.startsWith('/')) return exact ?? null;

    // Both are plain string tests that ignore folder boundaries, and "shortest" is in characters.
    const matches = candidates.filter((file) => pathOf(file).endsWith(wanted));
    matches.sort((a, b) => a.path.length - b.path.length);
    return matches.find((file) => pathOf(file).startsWith(folder)) ?? matches[0] ?? null;
  }

  named(link: string): TFile[] {
    return [...(this.#byName.get(nameOf(link).toLowerCase()) ?? [])];
  }
}

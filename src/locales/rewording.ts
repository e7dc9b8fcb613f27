import type { Catalogue } from './catalogue';

/** Sentences that stand in for some of a catalogue's, section by section. */
export type Rewording = { readonly [Section in keyof Catalogue]?: Partial<Catalogue[Section]> };

export function reworded(catalogue: Catalogue, rewording: Rewording): Catalogue {
  const sections = Object.entries(rewording).map(([name, words]): [string, object] => [
    name,
    { ...catalogue[name as keyof Catalogue], ...words },
  ]);
  return { ...catalogue, ...Object.fromEntries(sections) };
}

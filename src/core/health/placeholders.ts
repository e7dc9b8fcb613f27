const PATTERN = /[*?<>{}$…]|\.\.\.|%[a-zA-Z]\b|\[[^\]]*\]|YYYY|yyyy|\b(?:MM|DD|N{1,4}|X{2,}|x{3,})\b/;
const STAND_IN =
  /^(?:(?:your|my|some|new|other)[ _-])?(?:foo|bar|baz|path|(?:wiki ?)?links?|(?:note|page|file|project|person|topic|folder)[ _-]?(?:name|title)|name|title|slug|note|file|folder|example)(?:\.\w+)?$/i;

/** A path up to its first glob, date format or `<name>`: `Daily` of `Daily/YYYY/MM.md`. */
export function patternFreePartOf(path: string): string {
  return partBefore(path, (name) => PATTERN.test(name));
}

/** In prose, words such as "Note Title" and "foo" are placeholders too. */
export function literalPartOf(path: string): string {
  return partBefore(path, (name) => PATTERN.test(name) || STAND_IN.test(name));
}

function partBefore(path: string, isPlaceholder: (name: string) => boolean): string {
  const segments = path.split('/');
  const first = segments.findIndex(isPlaceholder);
  return first < 0 ? path : segments.slice(0, first).join('/');
}

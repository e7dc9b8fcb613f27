/** Escapes a text so that a regular expression matches it literally. */
export function escapeRegExp(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
}

/* The functions below do in linear time what a regular expression alone would do in quadratic time. */

/** Removes all the characters at the end of a text that match `character`. */
export function withoutEnding(text: string, character: RegExp): string {
  let end = text.length;
  while (end > 0 && character.test(text.charAt(end - 1))) end--;
  return text.slice(0, end);
}

/**
 * Does `text.replace` for a global pattern that runs from an opener to the next `closer`. The text after the last
 * closer is skipped, since each opener there would be searched to the end in vain.
 */
export function replaceClosed(
  text: string,
  closer: string,
  pattern: RegExp,
  replace: (found: string, inner: string) => string,
): string {
  const last = text.lastIndexOf(closer);
  const end = last < 0 ? 0 : last + closer.length;
  return text.slice(0, end).replace(pattern, replace) + text.slice(end);
}

/** Disables each `<!--` that is never closed. All offsets stay the same. */
export function withoutOpenComments(text: string): string {
  const last = Math.max(0, text.lastIndexOf('-->'));
  return text.slice(0, last) + text.slice(last).replaceAll('<!--', '<!__');
}

/** As part of a regular expression that matches just this text. */
export function escapeRegExp(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
}

/* What a regular expression alone would do in quadratic time, since it starts anew at each character. */

/** Without the run of such characters at its end. */
export function withoutEnding(text: string, character: RegExp): string {
  let end = text.length;
  while (end > 0 && character.test(text.charAt(end - 1))) end--;
  return text.slice(0, end);
}

/** `text.replace(pattern, replace)`, for a global pattern that starts with an opener and ends at the next `closer`. */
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

/** With the comment openers that nothing closes made harmless. Every offset stays. */
export function withoutOpenComments(text: string): string {
  const last = Math.max(0, text.lastIndexOf('-->'));
  return text.slice(0, last) + text.slice(last).replaceAll('<!--', '<!__');
}

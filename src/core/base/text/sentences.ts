/** Joins sentences with a space, except after Chinese punctuation, which takes none. */
export function joinSentences(...sentences: readonly string[]): string {
  return sentences
    .filter(Boolean)
    .reduce((text, next) => `${text}${/(?:^|[。！？])$/.test(text) ? '' : ' '}${next}`, '');
}

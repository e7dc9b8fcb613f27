/** Ends a text that may end in someone's quoted words, so that a sentence can follow it. */
export function asSentence(text: string): string {
  return /[.!?…。！？]$/.test(text) ? text : `${text}.`;
}

/** Joins sentences with a space, except after Chinese punctuation, which takes none. */
export function joinSentences(...sentences: readonly string[]): string {
  return sentences
    .filter(Boolean)
    .reduce((text, next) => `${text}${/(?:^|[。！？])$/.test(text) ? '' : ' '}${next}`, '');
}

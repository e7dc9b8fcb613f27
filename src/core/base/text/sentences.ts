/** Chinese leaves no space after its full stop. */
export function joinSentences(...sentences: readonly string[]): string {
  return sentences.reduce((text, next) => `${text}${/(?:^|[。！？])$/.test(text) ? '' : ' '}${next}`, '');
}

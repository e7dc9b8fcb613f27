import { shorten } from '../text/inert';
import { toComposed } from '../text/normalize';

/** Free text as part of a file name that every synced device accepts, and that a wikilink can hold. */
export function safeNamePart(text: string, length: number): string {
  const short = shorten(toComposed(text).replace(/[\\/:*?"<>|#^[\]`%$\p{Cf}\p{Cs}]/gu, ' '), length);
  // A word that was cut goes whole, unless it is most of the name, as in Chinese.
  return short.replace(/ \S{1,12}…$/u, '').replace(/^[. ]+|[.,… ]+$/g, '');
}

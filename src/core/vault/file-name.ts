import { shorten } from '../text/inert';

/** Free text as part of a file name that every synced device accepts, and that a wikilink can hold. */
export function safeNamePart(text: string, length: number): string {
  return shorten(text.normalize('NFC').replace(/[\\/:*?"<>|#^[\]`%$\p{Cf}\p{Cs}]/gu, ' '), length).replace(
    /^[. ]+|[.… ]+$/g,
    '',
  );
}

/**
 * UTF-8 that is decoded only where it matters. Markdown's syntax is ASCII, and no byte of another character
 * is, so blocks can be found in the bytes. Decoding all of a Chinese note costs more than reading it.
 */
export interface EncodedText {
  /** One character for each byte. There is no BOM. */
  readonly bytes: string;
  readonly decode: (start: number, end: number) => string;
}

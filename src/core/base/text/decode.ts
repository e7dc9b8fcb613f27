const utf8 = new TextDecoder('utf-8', { ignoreBOM: true });

/** Text as it was saved, BOM included. Windows PowerShell writes UTF-16 by default, so that is read too. */
export function decodeText(bytes: Uint8Array): string {
  const mark = ((bytes[0] ?? 0) << 8) | (bytes[1] ?? 0);
  if (mark !== 0xfffe && mark !== 0xfeff) return utf8.decode(bytes);
  return new TextDecoder(mark === 0xfffe ? 'utf-16le' : 'utf-16be', { ignoreBOM: true }).decode(bytes);
}

/** Null unless writing the text back as UTF-8 would give the same bytes. */
export function decodeUtf8(bytes: Uint8Array): string | null {
  try {
    return new TextDecoder('utf-8', { fatal: true, ignoreBOM: true }).decode(bytes);
  } catch {
    return null;
  }
}

export const BOM = '\ufeff';

export function withoutBom(text: string): string {
  return text.startsWith(BOM) ? text.slice(1) : text;
}

export function byteLength(text: string): number {
  return new TextEncoder().encode(text).length;
}

import { PATTERNS } from './find-secrets';

/** What every secret has and prose seldom does. It starts with rare characters, and so is found several times faster. */
const SIGN = /[-_.:/A][\w-]{16}|@|-----B|\.dingtalk/g;

/** Only a private key's pattern takes more than one line of ASCII, so in bytes its first line has to do. */
const IN_A_LINE = new RegExp(
  Object.values({ ...PATTERNS, 'private-key': /-----BEGIN / })
    .map(({ source }) => source)
    .join('|'),
);

/** Whether UTF-8, given as one character for each byte, is worth decoding for `findSecrets`. */
export function mayHoldSecret(bytes: string): boolean {
  SIGN.lastIndex = 0;
  while (SIGN.test(bytes)) {
    const start = bytes.lastIndexOf('\n', SIGN.lastIndex - 1) + 1;
    const feed = bytes.indexOf('\n', SIGN.lastIndex);
    SIGN.lastIndex = feed < 0 ? bytes.length : feed;
    if (IN_A_LINE.test(bytes.slice(start, SIGN.lastIndex))) return true;
  }
  return false;
}

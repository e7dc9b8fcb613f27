import fc from 'fast-check';
import { inFrame, list, rethrowCrash, type Target } from './target';

/** What trips any parser: line ends, other scripts, half a character, and the names that every object has. */
const AWKWARD = list(
  '\n¦\n¦\r\n¦\r¦ ¦ ¦\t¦a¦1¦\\¦\0¦\ufeff¦\u00a0¦\u2028¦\u3000¦中¦é¦e\u0301¦İ¦😀¦\ud83d¦__proto__¦constructor¦$&',
);

function textsFor({ pieces, frames }: Target): fc.Arbitrary<string> {
  const piece = fc.oneof(
    { arbitrary: fc.constantFrom(...pieces), weight: 3 },
    { arbitrary: fc.constantFrom(...AWKWARD), weight: 1 },
  );
  const run = fc.oneof(fc.array(piece, { maxLength: 4 }), fc.array(piece, { maxLength: 30, size: 'max' }));
  return fc
    .tuple(fc.constantFrom(...frames), run)
    .map(([frame, parts]) => inFrame(frame, parts.map(numbered).join('')));
}

export function numbered(piece: string, at: number): string {
  return piece.includes('№') ? piece.replaceAll('№-', `${at}`).replaceAll('№', `${at + 1}`) : piece;
}

/** No crash on a random text, and the target's own checks. */
export function propertyOf(target: Target) {
  const texts = textsFor(target);
  return fc.asyncProperty(texts, texts, async (text, other) => {
    try {
      await target.read(text);
    } catch (error) {
      rethrowCrash(error);
    }
    target.check?.(text, other);
  });
}

import { changedRanges } from '../../base/patch/make-patch';
import { bareLines, endedLines } from '../../base/patch/patch';
import { isMarkdown } from '../../base/paths';
import { findAddedSecret } from '../../base/secrets/find-secrets';
import { byteLength } from '../../base/text/decode';
import { findArtifact } from '../../markdown/artifacts/find-artifact';
import { isCanvas, readCanvas } from '../../markdown/canvas';
import { findPropertiesBlock } from '../../markdown/properties/properties-block';
import { readProperties } from '../../markdown/properties/read-properties';
import { addsRunnableCode } from '../../markdown/runnable-code';
import type { ConcernKind, Effect } from '../change';

/** About a paragraph. Losing half of a shorter note is an ordinary edit. */
const SMALLEST_SHRUNK_BYTES = 500;

/** What two versions of a text show by themselves. Null means that there is no such file. */
export function effectOfTexts(path: string, before: string | null, after: string | null): Effect {
  const lines = endedLines(before ?? '');
  const ranges = changedRanges(lines, endedLines(after ?? ''));
  const counts = {
    added: ranges.reduce((sum, range) => sum + endedLines(range.after).length, 0),
    removed: ranges.reduce((sum, { start, end }) => sum + end - start, 0),
  };
  if (after === null) return counts;
  const size = byteLength(before ?? '');
  const isNote = isMarkdown(path) || isCanvas(path);
  const found: Partial<Record<ConcernKind, unknown>> = {
    shrunk: isNote && size >= SMALLEST_SHRUNK_BYTES && byteLength(after) < size / 2,
    damaged: isNote && (findArtifact(path, before, after) ?? breaksSyntax(path, before, after)),
    secret: findAddedSecret(before ?? '', after),
    code: addsRunnableCode(path, before, after),
  };
  const concerns = (Object.keys(found) as ConcernKind[]).filter((kind) => found[kind]);
  return concerns.length > 0
    ? { ...counts, concerns, lines: found.shrunk ? lines.length : undefined }
    : counts;
}

function breaksSyntax(path: string, before: string | null, after: string): boolean {
  const damageIn = (text: string) => (isCanvas(path) ? readCanvas(text) : readProperties(text)).damage;
  if (damageIn(after)) return before === null || !damageIn(before);
  // Removing the whole block is deliberate, but losing only its `---` lines is an accident.
  const [firstLine] = bareLines(findPropertiesBlock(before ?? '')?.source.trim() ?? '');
  return firstLine !== undefined && !findPropertiesBlock(after) && bareLines(after).includes(firstLine);
}

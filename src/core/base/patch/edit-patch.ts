import { lineEndOf } from '../notes/lines';
import { BOM } from '../text/decode';
import type { Patch } from './patch';

/** A patch with one hunk's new lines as the person typed them, in a text box that knows only LF. */
export function withHunkText(patch: Patch, index: number, text: string): Patch {
  const hunks = patch.hunks.map((hunk, at) => {
    if (at !== index) return hunk;
    const lineEnd = lineEndOf(hunk.above + hunk.before + hunk.after + hunk.below);
    // The last line of a note without a final line end has a bare LF, which is taken off again.
    const lastEnd = hunk.after !== '' && !hunk.after.endsWith('\r\n') ? '\n' : lineEnd;
    const lines = text === '' ? '' : text.replaceAll('\n', lineEnd) + lastEnd;
    return { ...hunk, after: (hunk.after.startsWith(BOM) ? BOM : '') + lines };
  });
  return { ...patch, hunks };
}

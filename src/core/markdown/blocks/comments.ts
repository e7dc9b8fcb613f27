import type { Line } from '../../base/text/lines';

/** Leaves out the lines inside comments, so that no heading is found and no text lands there. Templates keep examples in them. */
export function withoutComments(lines: readonly Line[]): Line[] {
  return withHtmlCommentsJoined(withoutPercentComments(lines));
}

/** Leaves out the `%%` comments that start a line and span several. */
function withoutPercentComments(lines: readonly Line[]): Line[] {
  let isInside = false;
  return lines.filter(({ text, fence }) => {
    const wasInside = isInside;
    const isOdd = fence === null && text.split('%%').length % 2 === 0;
    if (isOdd && (isInside || text.startsWith('%%'))) isInside = !isInside;
    return !wasInside && !isInside;
  });
}

/** Makes an HTML comment part of the line that opens it. */
function withHtmlCommentsJoined(lines: readonly Line[]): Line[] {
  const joined: Line[] = [];
  let opener: Line | undefined;
  const lastCloser = lines.map(({ text }) => text.includes('-->')).lastIndexOf(true);
  for (const [at, line] of lines.entries()) {
    if (!opener && at < lastCloser && line.fence === null && opensComment(line.text)) opener = line;
    else if (!opener) joined.push(line);
    else if (line.text.includes('-->')) {
      joined.push({ ...opener, end: line.end });
      opener = undefined;
    }
  }
  return joined;
}

/** Only a comment that starts a line can reach beyond its paragraph. */
export function opensComment(line: string): boolean {
  return /^\s*<!--(?!.*-->)/.test(line);
}

/** The number of the line that holds an offset, from 1. */
export function lineAt(text: string, offset: number): number {
  let line = 1;
  for (let feed = text.indexOf('\n'); feed >= 0 && feed < offset; feed = text.indexOf('\n', feed + 1)) line++;
  return line;
}

/** The text's length when it has no such line. */
export function startOfLine(text: string, line: number): number {
  let start = 0;
  for (let at = 1; at < line && start < text.length; at++) start = endOfLine(text, start) + 1;
  return Math.min(start, text.length);
}

/** The offset of the next line feed, or the text's length. */
export function endOfLine(text: string, from: number): number {
  const feed = text.indexOf('\n', from);
  return feed < 0 ? text.length : feed;
}

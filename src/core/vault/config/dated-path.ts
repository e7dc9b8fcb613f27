import { joinPath } from '../../base/paths';

const DAY_FORMAT = 'YYYY-MM-DD';

const PLACEHOLDERS = new Map([
  ['date', DAY_FORMAT],
  ['today', DAY_FORMAT],
  ['year', 'YYYY'],
  ['month', 'MM'],
  ['day', 'DD'],
  ['%Y', 'YYYY'],
  ['%m', 'MM'],
  ['%d', 'DD'],
]);

const DATED = /YYYY|yyyy|%Y|[{<] ?(?:date|today|year)\b/;
const PIECE = /\$?\{\{?([^{}]{1,40})\}\}?|<([^<>]{1,40})>|%[a-z]|\[[^[\]]*\]|[a-z]+/gi;
const TOKEN = /YYYY|YY|M{1,4}|Do|DD?|d{3,4}|ww|WW|Q/g;

/**
 * Splits `01 Daily/YYYY/{date}.md` into the folder `01 Daily` and the rest. Gives undefined for a path without a date.
 */
export function splitDatedPath(path: string): { folder: string; pattern: string } | undefined {
  const first = path.search(DATED);
  if (first < 0) return undefined;
  const slash = path.lastIndexOf('/', first);
  return { folder: path.slice(0, Math.max(0, slash)), pattern: path.slice(slash + 1) };
}

/** Turns a daily route's path into a folder and a moment format. `format` is the route's own, if it has one. */
export function readDatedPath(path: string, format?: string): { path: string; format?: string } {
  const { folder, pattern } = splitDatedPath(path) ?? {};
  if (folder === undefined || pattern === undefined) return { path, format };
  const written = inTokens(pattern.replace(/\.md$/i, ''));
  const namesNote = /\.md$/i.test(pattern) || written.replace(/\[[^[\]]*\]/g, '').includes('D');
  return { path: folder, format: namesNote ? (format ?? written) : joinPath(written, format ?? DAY_FORMAT) };
}

function inTokens(pattern: string): string {
  return pattern.replace(PIECE, (piece, braced?: string, angled?: string) => {
    const inner = (braced ?? angled)?.trim();
    if (inner) return PLACEHOLDERS.get(inner) ?? inTokens(inner.replace(/^date:/, ''));
    if (piece.startsWith('%')) return PLACEHOLDERS.get(piece) ?? `[${piece}]`;
    if (/^(?:yyyy|mm|MM|dd){1,3}$/.test(piece)) return piece.toUpperCase();
    // Moment would read the letters of any other word as tokens.
    return piece.startsWith('[') || piece.replace(TOKEN, '') === '' ? piece : `[${piece}]`;
  });
}

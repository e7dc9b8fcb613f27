import { closesFence, openingFenceOf } from '../../base/text/lines';
import { readHeading } from '../blocks/headings';
import { tableLine } from '../blocks/table-cells';
import { mayBeRow } from '../blocks/tables';
import { UNKNOWN, type Range } from './versions';

/** Properties and rows beyond these sizes are shown as plain lines, which can be drawn in pieces. */
const MAX_PROPERTIES_LINES = 300;
const MAX_PROPERTIES_LENGTH = 20_000;
const MAX_ROW_LENGTH = 4000;
const DASHES = /^---[ \t]*$/;
const DELIMITER_CELL = /^:?-+:?$/;
const KEY = /^("[^"]*"|'[^']*'|[^\s#"'[{-].*?):(?=[ \t]|$)/;

export type Role =
  | { readonly type: 'text' | 'heading' | 'code' | 'dashes' }
  | { readonly type: 'property'; readonly key: string; readonly start: number }
  /** `start` is the table's first line, which is its header if `hasHeader`. */
  | { readonly type: 'table'; readonly start: number; readonly hasHeader: boolean };

const TEXT: Role = { type: 'text' };
const HEADING: Role = { type: 'heading' };
const CODE: Role = { type: 'code' };

export function keyOf(line: string): string | undefined {
  return KEY.exec(line)?.[1];
}

export function cellsOf(text: string): string[] {
  return tableLine({ text, start: 0, end: text.length, fence: null }).cells.map((cell) => cell.text);
}

/** Tells what each line of one version is. It reads only as far as it is asked. */
export class NoteLines {
  private readonly roles: Role[];
  private fence: string | undefined;

  /** Unless `isWhole`, the note may go on after the last line. */
  constructor(
    readonly lines: readonly string[],
    private readonly isMarkdown: boolean,
    isWhole: boolean,
  ) {
    this.roles = isMarkdown ? propertyRoles(lines, isWhole) : [];
  }

  text(at: number): string {
    return this.lines[at] ?? '';
  }

  role(at: number): Role {
    if (!this.isMarkdown) return CODE;
    while (this.roles.length <= at) this.roles.push(this.read(this.roles.length));
    return this.roles[at] ?? TEXT;
  }

  /** The title of the nearest heading above a line. */
  headingAbove(line: number): string | undefined {
    for (let at = line - 1; at >= 0 && this.text(at) !== UNKNOWN; at--)
      if (this.role(at) === HEADING) return readHeading(this.text(at))?.title;
    return undefined;
  }

  /** The titles of the first few headings in a range. */
  headingsIn({ start, end }: Range, most: number): string[] {
    const titles: string[] = [];
    for (let at = start; at < end && titles.length < most; at++)
      if (this.role(at) === HEADING) titles.push(readHeading(this.text(at))?.title ?? '');
    return titles;
  }

  private read(at: number): Role {
    const line = this.text(at);
    if (line === UNKNOWN) this.fence = undefined;
    if (this.fence !== undefined) {
      if (closesFence(line.trimStart(), this.fence)) this.fence = undefined;
      return CODE;
    }
    if (line === '') return TEXT;
    this.fence = openingFenceOf(line.trimStart());
    if (this.fence !== undefined) return CODE;
    if (line.startsWith('#') && readHeading(line)) return HEADING;
    if (line.length > MAX_ROW_LENGTH || !line.includes('|') || !mayBeRow(line)) return TEXT;
    const previous = this.roles[at - 1];
    if (previous?.type === 'table') return previous;
    if (isDelimiter(this.text(at + 1))) return { type: 'table', start: at, hasHeader: true };
    const continuesUnknown = this.text(at - 1) === UNKNOWN && line.startsWith('|');
    return continuesUnknown ? { type: 'table', start: at, hasHeader: false } : TEXT;
  }
}

export function isDelimiter(line: string): boolean {
  if (!/^[\s|:-]+$/.test(line) || !line.includes('|') || !line.includes('-')) return false;
  return cellsOf(line).every((cell) => DELIMITER_CELL.test(cell));
}

/** The roles of the lines up to the end of the properties, if the note has any. */
function propertyRoles(lines: readonly string[], isWhole: boolean): Role[] {
  if (!DASHES.test(lines[0] ?? '')) return [];
  const roles: Role[] = [{ type: 'dashes' }];
  let length = 0;
  let property: Role = { type: 'property', key: '', start: 1 };
  for (const line of lines.slice(1, MAX_PROPERTIES_LINES)) {
    if (DASHES.test(line)) return [...roles, { type: 'dashes' }];
    if (line === UNKNOWN) break;
    length += line.length;
    if (length > MAX_PROPERTIES_LENGTH) return [];
    const key = keyOf(line);
    if (key !== undefined) property = { type: 'property', key, start: roles.length };
    roles.push(property);
  }
  // The closing dashes may be among the lines that are not known.
  return !isWhole && keyOf(lines[1] ?? '') !== undefined ? roles : [];
}

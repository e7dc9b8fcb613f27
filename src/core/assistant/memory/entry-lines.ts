import { linesOf, openingFenceOf } from '../../base/text/lines';

/** A line that would read as a heading or a heading's underline, even after bullets and quote marks. */
const FORGERY = /^((?:[ \t>]|[-*+] |\d+[.)] )*)(#{1,6}(?: |\t|$)|[-=]+[ \t]*$)/;
const DATED_ENTRY = /^([ \t>]*[-*+] +\d{4}-\d\d-\d\d )\(/;

export function entryLines(text: string, date: string, author: string): string {
  return bullet(`${date} (${author})`, text);
}

/**
 * Formats text as one list item. Links, code and lists in the text keep working, but it cannot end the entry, start a
 * heading, or leave a fence or comment open over the entries that follow.
 */
export function bullet(lead: string, text: string): string {
  const lines = text.trim().split(/\r\n|[\n\r\u0085\u2028\u2029]/);
  const [first, ...rest] = [...linesBefore(lines), ...lines];
  const head = `- ${lead} ${first}`.trimEnd();
  const indented = [head, ...rest.map((line) => (line.trim() === '' ? '' : `  ${line}`))].join('\n');
  return contained(indented, '  ', (line, at) =>
    at === 0 ? line : withoutByline(line).replace(FORGERY, '$1\\$2'),
  );
}

/**
 * The empty lines that put a block or task on its own line, since after the date it would be plain text. Obsidian draws
 * a table only after an empty line.
 */
function linesBefore([first = '', second]: readonly string[]): string[] {
  if (first.startsWith('|') && second) return ['', ''];
  return openingFenceOf(first) || /^(?:> |>\[!|\$\$$|- \[.\] )/.test(first) ? [''] : [];
}

/** Escapes text that gets a note to itself, and so may keep its headings. */
export function noteBody(text: string): string {
  return contained(text.trim(), '', withoutByline);
}

function withoutByline(line: string): string {
  return line.replace(DATED_ENTRY, '$1\\(');
}

function contained(text: string, indent: string, escape: (line: string, at: number) => string): string {
  const lines = linesOf(text);
  const prose = lines.map((line) => (line.fence ? '' : line.text.replace(/`[^`]*`/g, ''))).join('\n');
  const opensComment =
    prose.split('%%').length % 2 === 0 || prose.lastIndexOf('<!--') > prose.lastIndexOf('-->');
  const escaped = lines.map(({ text, fence }, at) =>
    fence ? text : escape(opensComment ? text.replace(/%%/g, '\\%\\%').replace(/<!--/g, '<\\!--') : text, at),
  );
  const edge = lines.filter(({ fence }) => fence === 'open' || fence === 'close').pop();
  if (edge?.fence === 'open') escaped.push(indent + (openingFenceOf(edge.text) ?? ''));
  return `${escaped.join('\n')}\n`;
}

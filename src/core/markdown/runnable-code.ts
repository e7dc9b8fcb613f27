import { extensionOf } from '../base/paths';

/** Matches the opening of a block that plugins run. They also run one inside a quote, a callout or a list item. */
const OPENING = /^([>\s*+\d.)-]{0,40})(`{3,}|~{3,})\s*(?:dataviewjs|datacore[jt]sx?|js-engine|meta-bind-js)/i;
const CLOSING = /^([>\s]{0,40})(`{3,}|~{3,})\s*$/;
/** Matches Templater's tags, Dataview's inline JavaScript, and the lines of a Tasks query that hold a function. */
const INLINE = /<%[^]*?%>|`[ \t]{0,8}\$=[^`]*|^[> \t]{0,40}(?:filter|sort|group) by function[^\n]*/gim;

/** Whether a change adds or alters code that a plugin would run on opening the note. */
export function addsRunnableCode(path: string, before: string | null, after: string): boolean {
  // Templater and Dataview load scripts from the vault.
  if (['js', 'cjs', 'mjs'].includes(extensionOf(path))) return true;
  // A canvas keeps its text in JSON strings.
  const readable = (text: string) => (extensionOf(path) === 'canvas' ? unescapeJson(text) : text);
  const known = new Set(codeIn(readable(before ?? '')));
  return codeIn(readable(after)).some((code) => !known.has(code));
}

function codeIn(text: string): string[] {
  const blocks: string[] = [];
  const depthOf = (prefix = '') => prefix.split('>').length;
  let open: RegExpExecArray | null = null;
  for (const line of text.split(/\r\n|[\r\n]/)) {
    if (open) blocks.push(`${blocks.pop() ?? ''}\n${line}`);
    else if ((open = OPENING.exec(line))) blocks.push(line);
    const closing = CLOSING.exec(line);
    if (open && closing?.[2]?.startsWith(open[2] ?? '') && depthOf(closing[1]) === depthOf(open[1]))
      open = null;
  }
  // Drop each `<%` that no `%>` follows, or the pattern would search to the end of the text for every one of them.
  const closed = Math.max(0, text.lastIndexOf('%>'));
  const searched = text.slice(0, closed) + text.slice(closed).replaceAll('<%', '');
  return [...blocks, ...(searched.match(INLINE) ?? [])];
}

function unescapeJson(text: string): string {
  return text
    .replace(/\\u([0-9a-f]{4})/gi, (_, code: string) => String.fromCharCode(parseInt(code, 16)))
    .replace(/\\[nr]|"/g, '\n');
}

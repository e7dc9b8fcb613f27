/**
 * These functions escape an agent's text before it goes into a note, so that it cannot become a link, an image, HTML, a
 * heading, a fence, a Dataview field or query, or a Templater tag.
 */

const ALWAYS_MARKUP = /[\\`*[\]<>$|{]/g;
const MARKUP_IN_CONTEXT = /%%+|==+|~~+|::+|&(?=#?\w+;)|#(?=[^\s\\])|\b_+|_+\b/g;
const MARKUP_AT_START = /^[-+=#]|^(\d+)([.)])(?= |$)/;
const LINE_BREAK = /\r\n|[\n\r\u0085\u2028\u2029]/;
// Control characters, and the overrides that make text read in another order than it is stored.
const UNPRINTABLE = /[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu;

export function oneLine(text: string): string {
  return text.replace(UNPRINTABLE, ' ').replace(/\s+/g, ' ').trim();
}

export function shorten(text: string, length: number): string {
  const line = oneLine(text.slice(0, length * 8));
  if (line.length <= length) return line;
  const characters = [...line];
  return characters.length <= length
    ? characters.join('')
    : `${characters
        .slice(0, length - 1)
        .join('')
        .trimEnd()}…`;
}

/**
 * Escapes text as one line of Markdown. Templater ignores a backslash before its tags, so one is put inside `<%` too.
 */
export function inertLine(text: string): string {
  return oneLine(text)
    .replace(ALWAYS_MARKUP, '\\$&')
    .replace(MARKUP_IN_CONTEXT, (run) => run.replace(/./g, '\\$&'))
    .replaceAll('<%', '<\\%')
    .replace(MARKUP_AT_START, (mark, digits?: string, dot?: string) =>
      digits ? `${digits}\\${dot}` : `\\${mark}`,
    );
}

export function readInertLine(line: string): string {
  return line.replace(/\\([!-/:-@[-`{-~])/g, '$1');
}

/** Escapes several lines as a block quote. */
export function inertQuote(text: string): string[] {
  return text
    .trim()
    .split(LINE_BREAK)
    .map((line) => `> ${inertLine(line)}`.trimEnd());
}

/** Writes a value as a code span. A backslash escapes nothing there, so dangerous characters are percent-encoded. */
export function inertCode(value: string): string {
  const encoded = value.replace(/^[=$\s]|\s$|[`<\p{Cc}\u2028\u2029]|%(?=[0-9a-f]{2})/giu, encodeURIComponent);
  return `\`${encoded}\``;
}

export function readInertCode(content: string): string {
  if (!content.includes('%')) return content;
  return content.replace(/(?:%[0-9a-f]{2})+/gi, (run) => {
    try {
      return decodeURIComponent(run);
    } catch {
      return run;
    }
  });
}

/** Writes JSON for a code fence. Templater runs its tags even there, and some tools break lines at U+2028. */
export function inertJson(value: unknown, indent = 2): string {
  return JSON.stringify(value, null, indent).replace(
    /<(?=%)|[\u007f-\u009f\u2028\u2029\ufeff\ufffe\uffff]/g,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}

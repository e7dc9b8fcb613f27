import { oneLine, shorten } from '../../../base/text/inert';

const MOST_LINES = 20;
const LONGEST_LINE = 600;
const DEEPEST_INDENT = 8;
/** The characters that are kept of a run that went well, and of one that failed. */
const ROOM = { usual: 600, failed: 1500 };

/** `run exec` puts this line before what a failed command printed. */
const EXIT_STATUS = /^(?:Exit code \d+|SIG[A-Z\d]+)\.$/;
const STACK_FRAME = /^\s+(?:at |File "|raise |throw )/;
const NAMED_ERROR = /(?:error|exception|fatal|panic|错误|lỗi)(?: ?\[\w+\])? ?[:：]/i;
const SOUNDS_BAD =
  /\b(?:errors?|fail(?:ed|ure)?|cannot|could not|unable|denied|refused|not found|no such|no space|timed out)\b|错误|失败|无法|lỗi|thất bại|không thể/i;
const NO_ERRORS = /\b(?:0|no) (?:errors?|fail)|(?:errors?|failed|failures)[:=] ?0\b/i;
/** Dates, times, measures and ids. A small whole number stays, since it may be a status or an exit code. */
const VARYING =
  /\b(?:mon|tue|wed|thu|fri|sat|sun|jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)\b(?: +\d+\b)?|\d+(?:[-:/.,T]\d+)+|\d+ ?(?:ms|s|sec(?:ond)?s?|min(?:ute)?s?|h|[kmg]i?b|%)(?![a-z])|(?=[\w-]{0,40}\d)[\w-]{6,}|\d{4,}/gi;

/** Cuts an output down to whole lines: the first ones, or of a failure the last ones and the error. */
export function keptOutput(output: string, hasFailed: boolean): string {
  const lines = linesIn(output);
  if (!hasFailed) return fitting(lines, ROOM.usual).join('\n');
  const { status, rest } = parted(lines);
  const tail = fitting([...rest].reverse(), ROOM.failed).reverse();
  const error = errorAmong(rest, status !== undefined);
  const cut = tail.length < rest.length ? [...(error && !tail.includes(error) ? [error] : []), '…'] : [];
  return [...(status ? [status] : []), ...cut, ...tail].join('\n');
}

/** The last lines of what a command printed, since that is where it sums up. */
export function endOfOutput(output: string): string {
  return fitting(linesIn(output).reverse(), ROOM.usual).reverse().join('\n');
}

/** The one line of a failure that best says what went wrong. */
export function errorOf(output: string): string {
  const { status, rest } = parted(linesIn(output));
  return [status, errorAmong(rest, status !== undefined)?.trim()].join(' ').trim();
}

/** Sums up a failure without what differs each time that it happens, such as times and ids. */
export function causeOfFailure(output: string): string {
  const { status, rest } = parted(linesIn(output));
  const errors = rest.filter(tellsOfError).slice(-3);
  // The last line of a command that named no error may only count its progress.
  const said = errors.length > 0 ? errors : status ? [(rest.at(-1) ?? '').replace(/\d+/g, '#')] : [];
  const lines = [status ?? rest[0] ?? '', ...said].map((line) => oneLine(line).replace(VARYING, '#'));
  return [...new Set(lines)].join('\n');
}

function linesIn(output: string): string[] {
  return output.split('\n').flatMap((line) => {
    // A progress bar draws over itself.
    const shown = line.trimEnd().split('\r').pop() ?? '';
    const text = shorten(shown, LONGEST_LINE);
    return text ? ' '.repeat(Math.min(shown.search(/\S/), DEEPEST_INDENT)) + text : [];
  });
}

function parted(lines: readonly string[]): { status?: string; rest: readonly string[] } {
  return EXIT_STATUS.test(lines[0] ?? '') ? { status: lines[0], rest: lines.slice(1) } : { rest: lines };
}

function fitting(lines: readonly string[], room: number): string[] {
  let used = 0;
  return lines.slice(0, MOST_LINES).filter((line, at) => (used += line.length) <= room || at === 0);
}

function tellsOfError(line: string): boolean {
  return (
    !STACK_FRAME.test(line) && !NO_ERRORS.test(line) && (NAMED_ERROR.test(line) || SOUNDS_BAD.test(line))
  );
}

/** A command ends with its error, and an agent's report begins with it. */
function errorAmong(lines: readonly string[], isCommand: boolean): string | undefined {
  const errors = lines.filter(tellsOfError);
  const named = errors.filter((line) => NAMED_ERROR.test(line)).pop();
  return named ?? (isCommand ? (errors.pop() ?? lines.at(-1)) : (errors[0] ?? lines[0]));
}

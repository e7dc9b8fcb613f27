import { compareLines, type ComparedLine, type ComparedLines } from './compared-lines';

/** Matches `12→` (Claude Code), `12|` (Hermes), a tab (`cat -n`), `12:` (`grep -n`), `L12:` and `12 |`, padded or not. */
const PREFIX = /^( {0,8}L?(\d{1,7}))(→|\t|:| ?[|│])/;
/** Readers that pad their numbers use at least this many columns. People do not. */
const PADDED_WIDTH = 5;
const SHORTEST_RUN = 3;
/** The start of a Markdown block, which nobody types right after a number. A table's row has a further bar. */
const BLOCK_START = /^(?!.*\|) ?(?:---$|#{1,6} |[-*] \S|```)/;

/** Matches a line after the first that may start with `PREFIX`. 0xE2 is the first byte of the arrow and of the bar. */
const MAY_BE_NUMBERED = /\n {0,8}L?\d{1,7}(?:[→\t\xe2]|:\D| ?[|│]| \xe2)/;

interface NumberedLine {
  readonly line: ComparedLine;
  readonly shown: number;
  readonly separator: string;
  readonly isPadded: boolean;
  readonly rest: string;
}

/** Finds the first new line that carries the number which a file reader showed beside it. */
export function findLineNumbers({ before, after }: ComparedLines): ComparedLine | undefined {
  const numbered = after.flatMap((line) => (line.differs && numberedLine(line)) || []);
  const replacesItsOriginal = ({ shown, rest }: NumberedLine) => {
    const original = before[shown - 1];
    return original?.differs === true && original.text.trim() === rest.trim();
  };
  const runs = runsIn(numbered.filter(({ line }) => !line.isFenced));
  return (runs.find(isListing)?.[0] ?? numbered.find(replacesItsOriginal))?.line;
}

/** A quick test to run before `firstNumberedLine`. `text` may be undecoded bytes. */
export function mayHoldLineNumbers(text: string): boolean {
  return MAY_BE_NUMBERED.test(text);
}

/** Does what `findLineNumbers` does for a note of which no earlier text is known. Lines count from 1. */
export function firstNumberedLine(text: string): number | undefined {
  return mayHoldLineNumbers(text) ? findLineNumbers(compareLines('', text))?.number : undefined;
}

function numberedLine(line: ComparedLine): NumberedLine | undefined {
  const [prefix, column = '', digits, separator = ''] = PREFIX.exec(line.text) ?? [];
  if (prefix === undefined) return undefined;
  const isPadded = column.length >= PADDED_WIDTH && /^[ 0]/.test(column) && separator !== ':';
  return { line, shown: Number(digits), separator, isPadded, rest: line.text.slice(prefix.length) };
}

/** Groups the lines whose numbers count up by one. Some readers leave out the separator on a blank line. */
function runsIn(numbered: readonly NumberedLine[]): NumberedLine[][] {
  const runs: NumberedLine[][] = [];
  for (const next of numbered) {
    const run = runs.at(-1);
    const last = run?.at(-1);
    const step = last?.separator === next.separator ? next.line.number - last.line.number : Infinity;
    if (run && last && step <= 2 && next.shown - last.shown === step) run.push(next);
    else runs.push([next]);
  }
  return runs;
}

/** Hours, years and the rows of a table count up too, so a run needs a further sign. */
function isListing(run: readonly NumberedLine[]): boolean {
  return run.length >= SHORTEST_RUN && run.some(({ isPadded, rest }) => isPadded || BLOCK_START.test(rest));
}

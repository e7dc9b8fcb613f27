import type { UserMachine } from './machine';

/** A program and its arguments. */
export type Argv = readonly [string, ...string[]];

const PLAIN_WORD = /^[\w/.:@+-]+$/;

/** For `sh`, and for Python's `shlex`. */
export function posixWord(word: string): string {
  return PLAIN_WORD.test(word) ? word : `'${word.replaceAll("'", `'"'"'`)}'`;
}

/** PowerShell takes curly apostrophes for straight ones. */
function powerShellWord(word: string): string {
  return /^[\w-]+$/.test(word) ? word : `'${word.replace(/['\u2018-\u201b]/g, '$&$&')}'`;
}

/**
 * For Hermes on Windows. Its versions treat backslashes differently, so they become slashes. Windows paths hold no `"`.
 */
export function windowsWord(word: string): string {
  return PLAIN_WORD.test(word) ? word : `"${word.replaceAll('\\', '/')}"`;
}

export function shellWord({ platform }: UserMachine, word: string): string {
  return platform === 'win32' ? powerShellWord(word) : posixWord(word);
}

/** Without `&` PowerShell only prints a quoted program, and without `exit` it turns a denial's code 2 into 1. */
export function shellLine(machine: UserMachine, argv: readonly string[]): string {
  const line = argv.map((word) => shellWord(machine, word)).join(' ');
  return machine.platform === 'win32' ? `& ${line}; exit $LASTEXITCODE` : line;
}

/** Splits a command line that the functions above have quoted back into its words. */
export function wordsOf(line: string): string[] {
  const isPowerShell = line.startsWith('& ');
  const words = isPowerShell
    ? line.slice(2).match(/'(?:[^']|'')*'|[^\s;]+/g)
    : line.match(/(?:'[^']*'|"[^"]*"|[^\s'"])+/g);
  return (words ?? []).map((word) =>
    isPowerShell
      ? word.replace(/^'([^]*)'$/, '$1').replace(/(['\u2018-\u201b])\1/g, '$1')
      : word.replace(/'([^']*)'|"([^"]*)"/g, '$1$2'),
  );
}

import { printable } from './output';

/** Shows some lines and reads one. Null when the person breaks off. */
export async function ask(lines: readonly string[], question: string): Promise<string | null> {
  const { createInterface } = await import('node:readline');
  process.stderr.write(printable(lines));
  const terminal = createInterface({ input: process.stdin, output: process.stderr });
  return new Promise((resolve) => {
    terminal.once('close', () => resolve(null));
    terminal.question(`${question} `, (answer) => {
      resolve(answer.trim());
      terminal.close();
    });
  });
}

export async function confirm(lines: readonly string[], question: string): Promise<boolean> {
  return /^y(?:es)?$/i.test((await ask(lines, `${question} [y/N]`)) ?? '');
}

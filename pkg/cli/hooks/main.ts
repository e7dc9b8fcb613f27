import { reportFault, runHook, USAGE, type HookOptions } from './run-hook';

const HELP = `${USAGE}

Checks and logs an agent's own file tools. The client runs it, and sends the event on standard input.
"signoff install --hooks" registers it.

Exit codes: 0 go on, 1 the hook itself failed and nothing is blocked, 2 the write is denied.
`;

/** By hand: `node:util`'s parser and commander each take longer to load than a call outside the vault takes. */
function readArguments(args: readonly string[]): { client?: string; options: HookOptions } {
  const words = args.flatMap((word) => /^(--\w+)=(.*)$/s.exec(word)?.slice(1) ?? word);
  const options: Record<string, string> = {};
  let client: string | undefined;
  for (let word = words.shift(); word !== undefined; word = words.shift()) {
    const value = ['--vault', '--agent'].includes(word) ? words.shift() : undefined;
    if (value !== undefined) options[word.slice(2)] = value;
    else if (word.startsWith('-') || client) throw new Error(`Cannot use "${word}". ${USAGE}`);
    else client = word;
  }
  return { client, options };
}

async function main(args: readonly string[]): Promise<void> {
  if (args.includes('--help') || args.includes('-h')) return void process.stdout.write(HELP);
  const { client, options } = readArguments(args);
  await runHook(client, options);
}

main(process.argv.slice(3)).catch(reportFault);

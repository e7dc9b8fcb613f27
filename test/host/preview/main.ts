import { parsePreviewArguments, USAGE } from './arguments';
import { startPreview } from './server';

async function main(): Promise<void> {
  // npm runs a script in the package's folder, and says in INIT_CWD where it was called from.
  const options = parsePreviewArguments(process.argv.slice(2), process.env.INIT_CWD ?? process.cwd());
  const message = options ? `Serving ${options.vault} at ${(await startPreview(options)).url}` : USAGE;
  process.stdout.write(`${message}\n`);
}

main().catch(({ code, message }: NodeJS.ErrnoException) => {
  const problem = code === 'EADDRINUSE' ? 'That port is in use. Choose another with --port.' : message;
  process.stderr.write(`${problem}\n\n${USAGE}\n`);
  process.exitCode = 2;
});

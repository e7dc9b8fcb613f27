// The entry of the `signoff` command. Most of a short call's time goes into parsing code, so this loads only the
// bundle that the call needs.
import nodeModule from 'node:module';

/** The commands that `bundles/short.ts` holds. */
const SHORT_COMMANDS = ['route', 'write', 'archive', 'log', 'job'];

function bundleFor(args: readonly string[]): Promise<{ run(args: readonly string[]): unknown }> {
  const asksForHelp = args.includes('--help') || args.includes('-h');
  if (args[0] === 'hook' && !asksForHelp) return import('./bundles/hook');
  if (args[0] === 'mcp' && !asksForHelp) return import('./bundles/mcp');
  return SHORT_COMMANDS.includes(commandNameIn(args)) ? import('./bundles/short') : import('./bundles/main');
}

/** The first argument that is neither a global option nor the value of one. */
function commandNameIn([first = '', ...rest]: readonly string[]): string {
  if (first === '--vault' || first === '--agent') return commandNameIn(rest.slice(1));
  return /^--(?:json$|vault=|agent=)/.test(first) ? commandNameIn(rest) : first;
}

// Node 22.8 and later keep the compiled form of what is loaded after this call.
(nodeModule as { enableCompileCache?: () => unknown }).enableCompileCache?.();

const args = process.argv.slice(2);
void bundleFor(args).then((bundle) => bundle.run(args));

// The entry of the `signoff` command. Most of a short call's time goes into parsing code, so this loads only the
// bundle that the call needs.
import nodeModule from 'node:module';

/** The commands that `bundles/short.ts` holds. */
const SHORT_COMMANDS = ['route', 'write', 'archive', 'log', 'job'];
/** Those of `bundles/find.ts`. */
const FIND_COMMANDS = ['search', 'read', 'ls'];

async function main(args: readonly string[]): Promise<void> {
  const asksForHelp = args.includes('--help') || args.includes('-h');
  if (args[0] === 'hook' && !asksForHelp) return (await import('./bundles/hook')).hookMain(args.slice(1));
  if (args[0] === 'mcp' && !asksForHelp) return (await import('./bundles/mcp')).serverMain(args.slice(1));
  const name = commandNameIn(args);
  if (name === 'snapshot' && (await (await import('./bundles/snapshot')).snapshotMain(args))) return;
  if (SHORT_COMMANDS.includes(name)) return (await import('./bundles/short')).shortMain();
  if (FIND_COMMANDS.includes(name)) return (await import('./bundles/find')).findMain(process);
  return (await import('./bundles/main')).fullMain();
}

/** The first argument that is neither a global option nor the value of one. */
function commandNameIn([first = '', ...rest]: readonly string[]): string {
  if (first === '--vault' || first === '--agent') return commandNameIn(rest.slice(1));
  return /^--(?:json$|vault=|agent=)/.test(first) ? commandNameIn(rest) : first;
}

// Node 22.8 and later keep the compiled form of what is loaded after this call.
(nodeModule as { enableCompileCache?: () => unknown }).enableCompileCache?.();

void main(process.argv.slice(2));

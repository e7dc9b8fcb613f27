import { commandAndArgs, type Client } from '../clients/client';
import { agentNamed } from '../clients/registry';
import { printable, type Reply } from '../program/output';
import type { Terminal } from '../terminal';
import { serverArgv, serverNameOf } from './config-entries';
import { Config } from './config/edit-config';
import type { InstallSession } from './install-session';
import type { Launcher } from './launcher';

/**
 * Prints the server's entry in the format of the client that `word` names, else in the format that most clients take.
 */
export function printEntry(
  terminal: Terminal,
  session: InstallSession,
  launcher: Launcher,
  known: readonly Client[],
  word?: string,
): Reply {
  const { machine, vault } = session;
  // `--print` makes no copy of the command, so it can point to one only if an earlier install made it.
  const isTemporary = launcher.copyOf !== undefined && !machine.exists(launcher.script);
  const script = isTemporary ? machine.realPath(machine.script) : launcher.script;
  if (isTemporary) {
    const warning = `signoff: ${script} may vanish. For an entry that lasts, install the package globally, and print it again.`;
    terminal.stderr.write(printable([warning]));
  }
  const agent = word && agentNamed(word);
  // A profile need not exist yet.
  const client = known.find(({ name }) => name === agent?.split('/')[0]);
  const { file, keys } = client?.servers[0] ?? { file: 'mcp.json', keys: ['mcpServers'] };
  const name = serverNameOf(session);
  const value = (client?.serverEntry ?? commandAndArgs)(serverArgv({ ...launcher, script }, vault, agent));
  const { config } = new Config(file, null).add(keys, { name, value });
  return { json: config.data, lines: () => config.text.trimEnd().split('\n') };
}

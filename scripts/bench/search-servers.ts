import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { execSync } from 'node:child_process';
import { existsSync, mkdirSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

const PEER = { name: '@bitbonsai/mcpvault', version: '0.16.0' };

export interface Server {
  readonly name: string;
  /** Node's arguments. */
  readonly args: (vault: string) => string[];
  readonly tool: string;
}

export interface Connection {
  /** The text of the reply's first part. */
  search(query: string): Promise<string>;
  /** Only Linux tells these two about another process. */
  peakMegabytes(): number;
  /** So far, in all its threads. Other work on the machine changes it less than it does the clock's time. */
  cpuMs(): number;
  close(): Promise<void>;
}

export const signoff: Server = {
  name: 'signoff',
  args: (vault) => [join(__dirname, '../../dist/signoff.js'), 'mcp', '--vault', vault],
  tool: 'search',
};

/** Into the scratch folder, which is also npm's home, and without running any of the packages' scripts. */
export function installPeer(scratch: string): Server {
  const folder = join(scratch, 'peer');
  const script = join(folder, 'node_modules', PEER.name, 'dist/server.js');
  if (!existsSync(script)) {
    mkdirSync(folder, { recursive: true });
    // `npm run` passes on the project's own settings, such as its folder and the user's cache.
    const inherited = Object.entries(process.env).filter(([name]) => !name.startsWith('npm_'));
    execSync(`npm install --prefix . --ignore-scripts --no-audit --no-fund ${PEER.name}@${PEER.version}`, {
      cwd: folder,
      env: { ...Object.fromEntries(inherited), HOME: folder, USERPROFILE: folder },
      stdio: 'pipe',
    });
  }
  return { name: `mcpvault ${PEER.version}`, args: (vault) => [script, vault], tool: 'search_notes' };
}

export async function connect(server: Server, vault: string, home: string): Promise<Connection> {
  const env = { HOME: home, USERPROFILE: home };
  const transport = new StdioClientTransport({ command: process.execPath, args: server.args(vault), env });
  const client = new Client({ name: 'bench', version: '1' });
  await client.connect(transport);
  return {
    async search(query) {
      const { content, isError } = await client.callTool({ name: server.tool, arguments: { query } });
      const text = content[0]?.type === 'text' ? content[0].text : '';
      if (isError) throw new Error(`${server.name} could not search for ${query}: ${text}`);
      return text;
    },
    peakMegabytes() {
      const status =
        process.platform === 'linux' ? readFileSync(`/proc/${transport.pid}/status`, 'utf8') : '';
      return Number(/VmHWM:\s*(\d+)/.exec(status)?.[1]) / 1024;
    },
    cpuMs() {
      if (process.platform !== 'linux') return NaN;
      const threads = `/proc/${transport.pid}/task`;
      const nanosecondsOf = (thread: string) =>
        parseInt(readFileSync(`${threads}/${thread}/schedstat`, 'utf8'));
      return readdirSync(threads).reduce((sum, thread) => sum + nanosecondsOf(thread), 0) / 1e6;
    },
    close: () => client.close(),
  };
}

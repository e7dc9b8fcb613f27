import { join } from 'node:path';
import { run } from './code-cache';

// Each of these has a bundle of its own: a hook runs on every tool call, and only the server needs the MCP SDK.
const asksForHelp = process.argv.includes('--help') || process.argv.includes('-h');
const bundle = ['hook', 'mcp'].find((name) => name === process.argv[2] && !asksForHelp) ?? 'main';

// All output is written by then, and this skips taking the heap apart.
process.once('beforeExit', () => process.nextTick(() => process.exit()));

// Node has resolved the link through which npm installs the command, so this is the real folder.
run(join(__dirname, 'lib', `${bundle}.js`));

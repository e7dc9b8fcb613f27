// The MCP server, which alone needs the protocol's SDK.
import { parseArgs } from 'node:util';
import { serve } from '../mcp/server';
import { printError } from '../program/output';

const OPTIONS = { vault: { type: 'string' }, agent: { type: 'string' }, json: { type: 'boolean' } } as const;

export function serverMain(args: readonly string[]): void {
  try {
    serve(process, parseArgs({ args: [...args], options: OPTIONS }).values);
  } catch (error) {
    // Never as JSON: standard output belongs to the protocol.
    printError(process, error, false);
  }
}

// The MCP server, which alone needs the protocol's SDK.
import { parseArgs } from 'node:util';
import { serve } from '../mcp/server';
import { GLOBAL_OPTIONS } from '../program/global-options';
import { printError } from '../program/output';

export function serverMain(args: readonly string[]): void {
  try {
    serve(process, parseArgs({ args: [...args], options: GLOBAL_OPTIONS }).values);
  } catch (error) {
    // Never as JSON: standard output belongs to the protocol.
    printError(process, error, false);
  }
}

import { parseArgs } from 'node:util';
import { printError } from '../output';
import { serve } from './serve';

try {
  const options = {
    vault: { type: 'string' },
    agent: { type: 'string' },
    json: { type: 'boolean' },
  } as const;
  serve(process, parseArgs({ args: process.argv.slice(3), options }).values);
} catch (error) {
  // Never as JSON: standard output belongs to the protocol.
  printError(process, error, false);
}

import { codeOf } from '../node/file-errors';
import { runCommand } from './run-command';

// `signoff health | head` closes the pipe early, which is no fault.
process.stdout.on('error', (error) => {
  if (codeOf(error) !== 'EPIPE') throw error;
});

void runCommand(process);

import { runCommand } from '../commands/registry';

/** Every command. */
export function fullMain(): Promise<void> {
  return runCommand(process);
}

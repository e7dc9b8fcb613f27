import { runCommand } from '../command-groups';

/** Every command. */
export function run(): Promise<void> {
  return runCommand(process);
}

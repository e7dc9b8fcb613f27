import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { runNode, signoff, type Contender } from './compare';

/** Everyday calls of an agent. This adds two jobs to the vault. */
export function commandsOn(vault: string, scratch: string): Contender[] {
  const contract = join(scratch, 'job.json');
  const asAgent = (...args: string[]) => signoff(vault, '--agent', 'hermes', ...args);
  for (const [risk, action] of Object.entries({ low: 'run_tests', high: 'deploy' })) {
    writeFileSync(
      contract,
      JSON.stringify({ jobId: `bench-${risk}`, intent: 'Try', allowedActions: [action], plan: ['Try'] }),
    );
    runNode(asAgent('job', 'create', '--file', contract), scratch);
  }
  runNode(signoff(vault, '--agent', 'codex', 'job', 'claim', 'bench-low'), scratch);
  return [
    { name: 'route', args: asAgent('route', 'daily') },
    { name: 'write', args: asAgent('write', 'daily', '--mode', 'append', '--text', '- Sorted') },
    { name: 'log add', args: asAgent('log', 'add', 'Sorted the inbox') },
    { name: 'job show', args: asAgent('job', 'show', 'bench-low') },
    { name: 'job show, with the gate', args: asAgent('job', 'show', 'bench-high') },
    { name: 'context', args: asAgent('context') },
  ];
}

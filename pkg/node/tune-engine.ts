const FLAGS = [
  // V8 complains of a flag that it lacks, and only Node 20's has a budget.
  process.versions.node.startsWith('20.')
    ? { tuned: '--interrupt-budget=1000000', usual: '--interrupt-budget=67584' }
    : { tuned: '--no-turbo-inlining', usual: '--turbo-inlining' },
  // Such a task would collect the whole heap between the last line of output and the exit.
  { tuned: '--no-incremental-marking-task', usual: '--incremental-marking-task' },
];

let isTuned = false;

/** V8's defaults suit a server. In a process that reads a vault once, most optimising costs more than it saves. */
export function tuneEngineForOnePass(): void {
  if (isTuned) return;
  setFlags('tuned');
  // The build runs commands in its own process, and then saves code caches.
  process.once('beforeExit', () => setFlags('usual'));
}

/** For loading code: V8 takes a code cache only under the flags that it was made with. */
export function withUntunedEngine<T>(work: () => T): T {
  if (!isTuned) return work();
  setFlags('usual');
  try {
    return work();
  } finally {
    setFlags('tuned');
  }
}

function setFlags(which: 'tuned' | 'usual'): void {
  // Not imported, or the short commands would pay for loading it.
  for (const flag of FLAGS) process.getBuiltinModule('node:v8').setFlagsFromString(flag[which]);
  isTuned = which === 'tuned';
}

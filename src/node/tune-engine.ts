/** With fewer files, the pass is over before optimised code has paid for its compilation. */
const FILES_WORTH_OPTIMISING = 10_000;

/** V8 features that suit a server, but cost a process that reads a vault once more than they save it. */
export const SERVER_FEATURES = ['turbo-inlining', 'incremental-marking', 'regexp-tier-up'];
export const OPTIMISER = 'turbofan';

export function tuneEngineForOnePass(fileCount: number): void {
  // Not imported, or the short commands would pay for loading it.
  const v8 = process.getBuiltinModule('node:v8');
  for (const feature of SERVER_FEATURES) v8.setFlagsFromString(`--no-${feature}`);
  if (fileCount < FILES_WORTH_OPTIMISING) v8.setFlagsFromString(`--no-${OPTIMISER}`);
}

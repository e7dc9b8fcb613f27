/** V8's defaults suit a server. In a process that reads a vault once, inlining costs more to compile than it saves. */
export function tuneEngineForOnePass(): void {
  // Not imported, or the short commands would pay for loading it.
  process.getBuiltinModule('node:v8').setFlagsFromString('--no-turbo-inlining');
}

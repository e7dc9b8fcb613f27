/** The options of every command, for the entry points that read them with Node's `parseArgs`. */
export const GLOBAL_OPTIONS = {
  vault: { type: 'string' },
  agent: { type: 'string' },
  json: { type: 'boolean' },
} as const;

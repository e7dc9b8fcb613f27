/** The hooks' messages. Only the command shows them, so they stay out of the plugin's catalogue. */
export const hookMessages = {
  needsApproval: (path: string, rule: string) => `${path} was not changed. ${rule}`,
  neverRemoved: (path: string) =>
    `${path} was left in place: agents do not delete, move or rename notes. Propose archiving it with \`signoff archive\`.`,
  personEdits: (path: string) =>
    `${path} was not changed. Agents take instructions from it, so only the person edits it. Tell them what you would change.`,
  forgedRecord: (path: string) =>
    `${path} was not created: it holds a record's trail, which only Vault Signoff writes. Drop just the job or handoff itself.`,
  unclearPath: (file: string) =>
    `"${file}" may be in the vault, and the folder that it starts from is not known here. Send it again as an absolute path.`,
  tooManyPasses: (path: string, limit: number) =>
    `Placing this patch would take more than ${limit} passes over ${path}. Send it in smaller parts.`,
  useWrite:
    'Change notes with the `write` tool of Vault Signoff (or `signoff write`), which proposes to the person what needs approval.',
  ifOutside: 'For a file outside the vault, give its absolute path.',
  withTool: (summary: string, tool: string) => `${summary} with ${tool}`,
  withOthers: (summary: string) =>
    `${summary}. The result is not just what the agent asked for, so undoing it may take back someone else's edit too`,
  unforeseen: (summary: string) =>
    `${summary}. The tool chose the place, so undoing it takes back all that changed during the call`,
  unchecked: (tool: string) => `Changed with ${tool}, without the check before it`,

  askForHandoff: (vault: string, paths: readonly string[]) =>
    `You changed the vault "${vault}"${paths.length > 0 ? ` (${paths.join(', ')})` : ''} and have left no handoff. ` +
    'When the work is done, submit one with the handoff tool of Vault Signoff, or with `signoff handoff submit --file -`, ' +
    'as JSON with tool, summary, changes, verification and rollback. You will not be asked again.',
};

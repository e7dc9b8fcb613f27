import { shorten } from '../../base/text/inert';
import type { ConcernKind } from '../../history/change';
import type { ChangedFile } from '../../history/sets/change-sets';

const FILES_NAMED = 8;

const BROKEN_RULES = {
  control: 'agents take their rules from it, so propose the change with `signoff write`',
  propose: 'a change needs approval, so propose it with `signoff write`',
  none: 'agents may not write there',
  create: 'it must stay as first saved',
  append: 'agents may only add to it',
  paused: 'agents are paused',
  stray: 'this run’s schedule does not allow it',
};

function whyOf(kind: ConcernKind, { rule = 'none', links, lines, removed, from }: ChangedFile): string {
  return {
    rule: BROKEN_RULES[rule],
    deleted: 'deleted, where `signoff archive` would have kept it',
    shrunk: lines ? `lost ${Math.min(removed, lines)} of ${lines} lines` : 'lost most of its text',
    damaged: 'its properties broke, or line numbers or a placeholder were saved in it',
    secret: 'it now holds a secret',
    code: 'it now holds code that plugins run',
    'links-broken': `${links.length} of the links to it broke${from ? '. Move it back, and then use `signoff move FROM TO`, which keeps links working' : ''}`,
  }[kind];
}

/** The hooks' messages. Only the command shows them, so they stay out of the plugin's catalogue. */
export const hookMessages = {
  neverRemoved: (path: string) =>
    `${path} was left in place. To move or rename it, use \`signoff move FROM TO\`, which keeps links working. To remove it, use \`signoff archive\`.`,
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
  stopHere: 'Try no other way. Stop here, and tell the person what is left to do.',
  ifOutside: 'For a file outside the vault, give its absolute path.',

  shellPaused: (reason: string | undefined) =>
    `The person has paused all agents in this vault${reason ? ` (${shorten(reason, 120)})` : ''}, so this call was not run. ` +
    'Only a plain call of `signoff` runs, such as `signoff status`. Stop here, and tell them what is left to do.',
  concerns: (set: string, files: readonly ChangedFile[]) =>
    [
      'Vault Signoff: these changes appeared during your call, and wait in the person’s Inbox.',
      // Inside a repository, Git would skip paths that do not start at that repository's root, and report no error.
      `To take one back, run in the vault: signoff diff ${set} --path PATH | git --git-dir=none apply -R`,
      ...files
        .slice(0, FILES_NAMED)
        .map((file) => `- ${file.path}: ${file.concerns.map((kind) => whyOf(kind, file)).join('; ')}`),
      ...(files.length > FILES_NAMED
        ? [`- ${files.length - FILES_NAMED} more: see \`signoff changes\``]
        : []),
      'Leave a change as it is if the person asked for it or it is not yours, and tell them of it.',
    ].join('\n'),

  askForHandoff: (vault: string, paths: readonly string[]) =>
    `You changed the vault "${vault}"${paths.length > 0 ? ` (${paths.join(', ')})` : ''} and have left no handoff. ` +
    'When the work is done, submit one with the handoff tool of Vault Signoff, or with `signoff handoff submit --file -`, ' +
    'as JSON with tool, summary, changes, verification and rollback. You will not be asked again.',
};

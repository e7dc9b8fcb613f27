import { restoreVersion } from '../../../src/core/app/changes/decisions';
import { forgetFile, listChanges, listVersions, showDiff } from '../../../src/core/app/changes/operations';
import { snapshot } from '../../../src/core/app/changes/snapshot';
import { perform } from '../../../src/core/app/perform';
import { withOneListing } from '../../node/node-ports';
import { defineCommand } from '../program/define-command';
import type { Invocation } from '../program/invocation';
import { counted, declined, shortTime, table, unreadableLines } from '../program/output';
import { snapshotReply } from '../snapshot-reply';
import { gitDiff } from './git-diff';
import { OUTSIDE, setLines } from './set-lines';
import { terminalDiff } from './terminal-diff';

export const snapshotCommand = defineCommand({
  usage: 'snapshot',
  description: 'record the vault as it is now, and end the open set of changes by nobody known',
  run: (call) => snapshotReply(call.terminal, call.vault, call.agent, call.progress.show),
});

export const changesCommand = defineCommand({
  usage: 'changes',
  description: 'record the vault, then list who changed what, the newest first',
  input: listChanges.input,
  options: {
    since: '<day> from this day on',
    path: '<path> only sets that changed this file or folder',
    by: '<name> an agent, person, or outside',
  },
  async run(call, input) {
    const session = withOneListing(call.session(call.agent), call.vault, call.terminal.env);
    const json = await perform(session, listChanges, input);
    const sets = () => json.sets.flatMap((set) => [...setLines(set), '']);
    const closing =
      json.sets.length > 0
        ? 'See one with signoff diff ID, and take it back with signoff undo ID.'
        : 'No changes are recorded.';
    return { json, lines: () => [...unreadableLines(json.unreadable), ...sets(), closing] };
  },
});

export const diffCommand = defineCommand({
  usage: 'diff <id>',
  description: 'show a change set as a unified diff, which git apply takes',
  input: showDiff.input,
  options: { path: '<path> only this file or folder' },
  async run(call, input) {
    const { id, files } = await call.perform(showDiff, input);
    const { stdout, env } = call.terminal;
    if (call.options.json) return { json: { id, diff: gitDiff(files) }, lines: () => [] };
    // A patch must keep every byte, but a terminal must not obey an agent's control characters.
    return void stdout.write(stdout.isTTY ? terminalDiff(files, !env.NO_COLOR) : gitDiff(files));
  },
});

export const historyCommand = defineCommand({
  usage: 'history <path>',
  description: "list a file's versions, across its moves and after its deletion",
  input: listVersions.input,
  async run(call, input) {
    const json = await call.perform(listVersions, input);
    const { versions, deleted } = json;
    const who = ({ by, set }: { by: string | null; set: string | null }) => by ?? (set ? OUTSIDE : '');
    const rows = versions.map((each) => [
      each.hash,
      shortTime(each.at),
      who(each),
      each.set ?? '',
      each.path,
      each.kept ? '' : 'not kept',
    ]);
    return {
      json,
      lines: () => [
        ...table([
          ...(deleted ? [['deleted', shortTime(deleted.at), who(deleted), deleted.set ?? '']] : []),
          ...rows,
        ]),
        'Bring one back with signoff restore PATH --to HASH.',
      ],
    };
  },
});

export const restoreCommand = defineCommand({
  usage: 'restore <path>',
  description: 'bring a version of a file back (the person only)',
  input: restoreVersion.input,
  options: { to: '<hash> the version, from signoff history' },
  async run(call, input) {
    // For an agent this call throws a refusal, which the operation also logs.
    if (!call.mayBePerson) await call.perform(restoreVersion, input);
    await checkKnown(call, input.path);
    if (
      !(await call.confirm(
        [`The present version of ${input.path} stays in the history.`],
        `Restore ${input.to}?`,
      ))
    )
      return declined({ changed: false });
    const json = await call.performAsPerson(restoreVersion, input);
    return {
      json,
      lines: () => [json.changed ? `Restored ${json.path}.` : `${json.path} already is that version.`],
    };
  },
});

export const forgetCommand = defineCommand({
  usage: 'forget <path>',
  description: 'remove every copy of a file or folder from the history (the person only)',
  input: forgetFile.input,
  async run(call, input) {
    if (!call.mayBePerson) await call.perform(forgetFile, input);
    if (
      !(await call.confirm(
        [`No earlier version of ${input.path} can be restored afterwards.`],
        'Remove its copies?',
      ))
    )
      return declined({ removed: 0 });
    const json = await call.performAsPerson(forgetFile, input);
    const again =
      'What is still in the vault is copied again by the next snapshot, unless the route map excludes it.';
    return {
      json,
      lines: () => [
        `Removed ${counted(json.removed, 'version')}.`,
        ...(json.existing.length > 0 ? [again] : []),
      ],
    };
  },
});

/** Fails before the question if the history has no such file. */
async function checkKnown(call: Invocation, path: string): Promise<void> {
  await call.performAsPerson(snapshot, {});
  await call.performAsPerson(listVersions, { path });
}

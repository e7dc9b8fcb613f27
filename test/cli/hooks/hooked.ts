import { join } from 'node:path';
import { clientKindNamed } from '../../../pkg/cli/clients/registry';
import { listLog } from '../../../src/core/app/list-log';
import { signoffIn } from '../../support/signoff';
import { scratchFolder } from '../../support/vault';
import { writable } from '../../support/writes';

export const NOTE = '# Kế hoạch\n\n## Log\n\n- one\n- two\n\n## 想法\n\nA\n\nB\n\nC\n\nD\n\nE\n';
export const PASSED = { code: 0, stdout: '', stderr: '' };
export const patchOf = (...lines) => ['*** Begin Patch', ...lines, '*** End Patch'].join('\n');

/** A vault with a note in each kind of route, and the built hook as `client` would run it. */
export function hooked(client, files = {}, home = scratchFolder()) {
  const folders = ['Free', 'Append', 'Create', 'Propose', 'None'];
  const { vault } = writable({
    ...Object.fromEntries(folders.map((name) => [`${name}/Note.md`, NOTE])),
    ...files,
  });
  vault.setNow(new Date().toISOString());
  const command = signoffIn(scratchFolder());
  const signoff = (args, { env, ...options } = {}) =>
    command(args, { ...options, env: { HOME: home, USERPROFILE: home, ...env } });

  const send = (moment, fields = {}, { root = vault.root, env } = {}) => {
    const name = clientKindNamed(client).hooks.events[moment];
    const input = { hook_event_name: name, session_id: 'one', cwd: vault.root, ...fields };
    return signoff(['hook', client, '--vault', root, '--agent', client], { input, env });
  };
  const at = (path) => join(vault.root, path);
  /** Both events of a call, around `act`, which stands for the tool. */
  const around = async (call, act, result = {}) => {
    const before = await send('before', call);
    act();
    return [before, await send('after', { ...call, ...result })];
  };
  return {
    vault,
    home,
    at,
    send,
    hook: (flags, input) => signoff(['hook', client, ...flags, '--vault', vault.root], { input }),
    around,
    signoff: (args, options) => signoff(['--vault', vault.root, '--agent', client, ...args], options),
    before: (tool_name, tool_input, fields, options) =>
      send('before', { tool_name, tool_input, ...fields }, options),
    /** A whole-file write, as Claude Code or Hermes makes it. */
    write(path, content, fields = {}) {
      const call =
        client === 'claude'
          ? { tool_name: 'Write', tool_input: { file_path: at(path), content } }
          : { tool_name: 'write_file', tool_input: { path: at(path), file_path: at(path), content } };
      return around({ ...call, ...fields }, () => vault.write(path, content, new Date()));
    },
    log: async () => (await vault.person(listLog)).entries,
  };
}

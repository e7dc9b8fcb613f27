import {
  lstatSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  realpathSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { Config } from '../../../pkg/cli/install/config/edit-config';
import { signoffIn } from '../../support/signoff';
import { scratchFolder } from '../../support/vault';

export const RULES = '# Rules\n';

/** A home folder with these files, and a vault in it. A path that ends in a slash is a folder. */
export function scratchMachine(files = {}, vaultName = 'Notes') {
  const home = realpathSync(scratchFolder());
  const path = (name) => join(home, name);
  const write = (name, content) => {
    mkdirSync(name.endsWith('/') ? path(name) : dirname(path(name)), { recursive: true });
    if (!name.endsWith('/'))
      writeFileSync(
        path(name),
        typeof content === 'string' || Buffer.isBuffer(content) ? content : JSON.stringify(content, null, 2),
      );
  };
  const usual = {
    [`${vaultName}/AGENTS.md`]: RULES,
    [`${vaultName}/routes.json`]: { work: 'Work' },
    [`${vaultName}/.obsidian/`]: '',
    '.local/state/': '',
  };
  for (const [name, content] of Object.entries({ ...usual, ...files })) write(name, content);

  const run = signoffIn(path(vaultName));
  const read = (name) => readFileSync(path(name), 'utf8');
  return {
    home,
    vault: path(vaultName),
    path,
    write,
    read,
    data: (name) => new Config(name, read(name)).data,
    edit: (name, change) => write(name, change(read(name))),
    signoff: (args, { env, ...options } = {}) =>
      run(args, { ...options, env: { HOME: home, USERPROFILE: home, ...env } }),
    /** Every file, link and folder, but for those that match. */
    snapshot: (except = /^$/) =>
      Object.fromEntries(
        readdirSync(home, { recursive: true })
          .filter((name) => !except.test(name))
          .map((name) => {
            const stats = lstatSync(path(name));
            const content = stats.isSymbolicLink() ? readlinkSync(path(name)) : stats.isFile() && read(name);
            return [name, [stats.mode, content]];
          }),
      ),
  };
}

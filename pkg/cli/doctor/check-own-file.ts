import { dirname } from 'node:path';
import { stateOf, type OwnFile } from '../install/own-file';
import { OK, problem, UNUSED, type CheckContext, type CheckResult } from './check';

export function checkOwnFile({ session, client, reinstall }: CheckContext, own: OwnFile): CheckResult {
  const { file, kind } = own;
  switch (stateOf(session, own)) {
    case 'current':
      return OK;
    case 'missing':
      return session.manifest.clients.some(({ name }) => name === client.name)
        ? problem('missing', `${file} is missing.`, reinstall)
        : UNUSED;
    case 'dangling':
      return problem('dangling', `${dirname(file)} is a link that leads nowhere.`, `Delete it. ${reinstall}`);
    case 'older':
      return {
        state: 'ok',
        findings: [{ level: 'note', message: `${file} is from another version.`, fix: reinstall }],
      };
    case 'changed':
      return problem(
        'drifted',
        `${file} is not as install wrote it.`,
        `${kind === 'skill' ? 'Move your own rules to AGENTS.md, and delete' : 'Delete'} the file. ${reinstall}`,
      );
  }
}

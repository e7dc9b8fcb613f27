// What it takes to record the vault. `snapshot` and the short commands load it only when they have to.
import { snapshot } from '../../../src/core/app/changes/snapshot';
import { perform } from '../../../src/core/app/perform';
import type { Session } from '../../../src/core/vault/context';
import { en } from '../../../src/locales/en';
import { nodePorts, withOneListing } from '../../node/node-ports';
import type { Listing } from '../../node/scan';

export { snapshot };

export function snapshotOf(
  root: string,
  env: NodeJS.ProcessEnv,
  listing: Listing,
  call: Pick<Session, 'caller' | 'progress'>,
) {
  const session = { ...nodePorts(root, env), ...call, t: en };
  return perform(withOneListing(session, root, env, listing), snapshot, { endsSet: true });
}

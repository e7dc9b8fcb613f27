import { normalizeVaultPath } from '../../base/paths';
import { routesHolding } from '../../vault/config/route';
import { resolveTarget } from '../../vault/config/target';
import type { Context } from '../../vault/context';
import type { Contract } from './contract';

const ON_DISK = /^(?:[\\/~]|[a-z]:[\\/])/i;

/** A job's workspace as a vault path. Undefined when it has none, or one elsewhere: a folder outside, a URL, a host. */
export async function workspaceInVault(
  context: Context,
  { workspace }: Contract,
): Promise<string | undefined> {
  const given = workspace?.trim();
  const path = given ? await vaultPathOf(context, given) : undefined;
  if (
    !given ||
    path === undefined ||
    path === '' ||
    routesHolding(context.control.routes, path).some((route) => route.path !== '')
  )
    return path;
  // `my-site` and `github.com/me/site` are relative to somewhere else.
  const first = path.split('/')[0] ?? '';
  const isHere =
    ON_DISK.test(given) ||
    (await context.files.locate(first)).kind ||
    (await context.files.stat(`${first}.md`));
  return isHere ? path : undefined;
}

/** Where a path that an agent gave leads in the vault, if it does. It may be a target, or a full path on the disk. */
export async function vaultPathOf(context: Context, given: string): Promise<string | undefined> {
  try {
    const asked = ON_DISK.test(given) ? context.files.fromDisk?.(given) : resolveTarget(context, given);
    return asked === undefined || /^[^/]*:/.test(asked)
      ? undefined
      : (await context.files.locate(normalizeVaultPath(asked))).path;
  } catch {
    return undefined;
  }
}

import { normalizeVaultPath } from '../../base/paths';
import { routesHolding } from '../../vault/config/route';
import { resolveTarget } from '../../vault/config/target';
import type { Context } from '../../vault/context';
import type { Contract } from './contract';

const ON_DISK = /^(?:[\\/~]|[a-z]:[\\/])/i;

/** A job's workspace as a vault path. Undefined if it has none, or if it is an outside folder, a URL or a host. */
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
  // A relative name such as `my-site` or `github.com/me/site` is in the vault only if its first part exists there.
  const first = path.split('/')[0] ?? '';
  const isHere =
    ON_DISK.test(given) ||
    (await context.files.locate(first)).kind ||
    (await context.files.stat(`${first}.md`));
  return isHere ? path : undefined;
}

/** Resolves an agent's target or absolute path to a vault path. Returns undefined if it is not in the vault. */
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

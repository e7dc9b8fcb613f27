import { resolveTarget } from '../control/target';
import { rightsAt, stricterOf, type Rights } from '../control/rights';
import { SignoffError } from '../errors';
import type { Context } from '../operation';
import { findSecrets } from '../secrets/find-secrets';
import { extensionOf, isHidden, joinPath } from '../vault/paths';
import { faultInName, portableName } from '../vault/portable-name';

const MAX_PATH_LENGTH = 1000;

export interface Destination {
  /** The file that would really change: in its stored spelling, and with symlinks followed. */
  readonly path: string;
  readonly rights: Rights;
}

/** Where a target leads. A name without an extension is a note's. */
export async function destinationOf(context: Context, target: string): Promise<Destination> {
  if (target.length > MAX_PATH_LENGTH)
    throw new SignoffError('invalid-input', (t) => t.input.tooLong('target', MAX_PATH_LENGTH));
  const [secret] = findSecrets(target);
  if (secret) throw new SignoffError('refused', (t) => t.changes.secretInName(t.secrets.kinds[secret.kind]));

  const asked = resolveTarget(context, target);
  if (isHidden(asked)) return { path: asked, rights: rightsAt(context, asked) };
  const named = await context.files.locate(asked);
  const hasExtension = /^(?=\d*[a-z])[a-z\d]{1,10}$/.test(extensionOf(asked)) || /[. ]$/.test(asked);
  return destinationAt(context, named.kind || hasExtension ? asked : `${asked}.md`);
}

/** The same for a path. Of the rules for the path as given and for where it leads, the stricter holds. */
export async function destinationAt(context: Context, asked: string): Promise<Destination> {
  const { path, existing } = await context.files.locate(asked);
  const rights = stricterOf(rightsAt(context, path), rightsAt(context, asked));
  const fresh = path.slice(existing.length).split('/').filter(Boolean);
  const fault = fresh.map(faultInName).find(Boolean);
  if (fault && rights.write !== 'none') {
    throw new SignoffError('refused', (t) =>
      t.changes.badName(path, fault, joinPath(existing, ...fresh.map(portableName))),
    );
  }
  return { path, rights };
}

/** Throws unless something may be done to the file there, if only proposed. */
export async function checkOpen({ files }: Context, { path, rights }: Destination): Promise<void> {
  if (rights.write === 'none')
    throw new SignoffError('refused', (t) => t.changes.refused(path, rights.reason(t)));
  if ((await files.locate(path)).kind === 'folder')
    throw new SignoffError('invalid-input', (t) => t.changes.isFolder(path));
}

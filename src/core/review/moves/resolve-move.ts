import type { Phrase } from '../../../locales/catalogue';
import { SignoffError } from '../../base/errors';
import { linkableName } from '../../base/file-names';
import type { Move } from '../../base/move';
import {
  comparablePath,
  extensionOf,
  isBinary,
  isHidden,
  isTextFile,
  isWithin,
  joinPath,
  nameOf,
  normalizeVaultPath,
  parentOf,
} from '../../base/paths';
import { rightsAt } from '../../vault/config/rights';
import { resolveTarget } from '../../vault/config/target';
import type { Context } from '../../vault/context';
import { checkTarget, destinationAt } from '../../writes/destination';

/** Turns the two targets of a request into paths, and checks them. */
export async function resolveMove(context: Context, asked: Move): Promise<Move> {
  const { path: from, isFolder } = await resolveSource(context, asked.from);
  const to = await resolveDestination(context, asked.to, from, isFolder);
  await checkPaths(context, { from, to });
  return { from, to };
}

/** Refuses what no approval could make a sound move. */
export async function checkPaths(context: Context, { from, to }: Move): Promise<void> {
  const isFolder = (await context.files.locate(from)).kind === 'folder';
  if (to === from) throw new SignoffError('conflict', (t) => t.moves.alreadyThere(from));
  if (isWithin(comparablePath(parentOf(to)), comparablePath(from)) && isFolder)
    throw invalid((t) => t.moves.intoItself(from));
  if (!isFolder && extensionOf(to) !== extensionOf(from))
    throw invalid((t) => t.moves.otherType(from, `${to}.${extensionOf(from)}`));
  await checkNewNames(context, { from, to });
}

async function resolveSource(context: Context, target: string) {
  const { files } = context;
  const asked = openPath(context, target);
  const name = (await files.locate(asked)).kind ? asked : `${asked}.md`;
  const { path, kind } = await files.locate(name);
  if (!kind) throw new SignoffError('not-found', (t) => t.files.missing(asked));
  if (path === '') throw invalid((t) => t.moves.wholeVault);
  const folder = (await files.locate(parentOf(name))).path;
  if (comparablePath(path) !== comparablePath(joinPath(folder, nameOf(name))))
    throw new SignoffError('refused', (t) => t.moves.isSymlink(name));
  return { path, isFolder: kind === 'folder' };
}

/** Folders that exist keep their spelling. The name is spelled as it was asked, since its letter case may be the point. */
async function resolveDestination(context: Context, target: string, from: string, isFolder: boolean) {
  const { files } = context;
  const asked = openPath(context, target);
  const goesInto = /[\\/:]\s*$/.test(target) || (!isFolder && (await files.locate(asked)).kind === 'folder');
  const extension = isFolder ? '' : extensionOf(from);
  // A title may well end in what looks like an extension: Mr.Smith, TP.HCM.
  const isTitle =
    extension !== '' && extensionOf(asked) !== extension && !isTextFile(asked) && !isBinary(asked);
  const whole =
    goesInto || asked === '' ? joinPath(asked, nameOf(from)) : isTitle ? `${asked}.${extension}` : asked;
  return joinPath((await files.locate(parentOf(whole))).path, nameOf(whole));
}

/** Refuses a closed path before the disk is asked, so that the answer does not tell whether something is there. */
function openPath(context: Context, target: string): string {
  checkTarget(target);
  const path = resolveTarget(context, target);
  for (const name of isHidden(path) || path === '' ? [path] : [path, `${path}.md`]) {
    const { write, reason } = rightsAt(context, name);
    if (write === 'none') throw new SignoffError('refused', (t) => t.moves.closed(name, reason(t)));
  }
  return path;
}

async function checkNewNames(context: Context, { from, to }: Move): Promise<void> {
  const { files } = context;
  const { path: folder, existing } = await files.locate(parentOf(to));
  const real = joinPath(folder, nameOf(to));
  if (normalizeVaultPath(real) !== to)
    throw new SignoffError('conflict', (t) => t.proposals.leadsElsewhere(to, real));
  if ((await files.locate(existing)).kind === 'file') throw invalid((t) => t.moves.belowFile(existing));
  // A name that the file has already is no worse in another folder.
  const named = nameOf(to) === nameOf(from) ? folder : to;
  const name = named
    .slice(existing.length)
    .split('/')
    .find((each) => linkableName(each) !== each);
  if (name !== undefined) throw invalid((t) => t.changes.unlinkable(name, linkableName(name)));
  await destinationAt(context, named);
  // No listing shows a file of which iCloud has left only a placeholder.
  if (comparablePath(to) !== comparablePath(from) && !(await files.isGone(to)))
    throw new SignoffError('conflict', (t) => t.files.taken(to));
}

function invalid(phrase: Phrase): SignoffError {
  return new SignoffError('invalid-input', phrase);
}

import type { Phrase } from '../../../locales/catalogue';
import { SignoffError } from '../../base/errors';
import { pathAfter, reverseOf, type Move } from '../../base/move';
import { comparablePath, isWithin, normalizeVaultPath } from '../../base/paths';
import { canonicalPath, isControlFile, type Rights } from '../../vault/config/rights';
import { isScriptName, isScriptRouted } from '../../vault/config/scripts';
import { allFolders, isInSharedFolder } from '../../vault/config/system-folders';
import { isPrivate } from '../../vault/config/withhold';
import type { Context } from '../../vault/context';
import { checkSparesOwnFiles } from '../../writes/check-own-files';
import { checkWrite } from '../../writes/check-write';
import { locateWithRights, type Destination } from '../../writes/destination';
import type { LinkEdit, MovePlan } from '../../writes/move/plan-move';

/** Narrows or widens the rights at a path by the job and the run that a move is part of. It throws outside them. */
export type MoveScope = (destination: Destination) => Promise<Rights>;

const UNSCOPED: MoveScope = ({ rights }) => Promise.resolve(rights);

/** Refuses to move what the rules or Obsidian's settings name, since they would go on pointing to the old place. */
export function checkNotNamedByRule({ control }: Context, { from, to }: Move): void {
  const { routes, owners, obsidian, mapPath, instructions, folders } = control;
  const ruling = [from, to].find((path) => isControlFile(control, path));
  if (ruling !== undefined) refuse((t) => t.moves.controlFile(ruling));
  const places = [
    ...[mapPath, instructions?.path, canonicalPath(control), obsidian.dailyFolder, obsidian.templatesFolder],
    obsidian.dailyTemplate && `${obsidian.dailyTemplate}.md`,
    ...routes.map(({ path }) => path),
    ...owners.flatMap(({ writes }) => writes.filter((entry) => !routes.some(({ name }) => name === entry))),
    ...allFolders(folders),
  ];
  const named = places.find(
    (place) => place && isWithin(comparablePath(normalizeVaultPath(place)), comparablePath(from)),
  );
  if (named) refuse((t) => t.moves.namedByRule(from));
}

/** The write check for a move. It throws if the move is forbidden, and returns the reason if it needs approval. */
export async function checkMove(
  context: Context,
  plan: MovePlan,
  scope = UNSCOPED,
): Promise<Phrase | undefined> {
  const reasons = [];
  for (const from of new Set([plan.from, ...plan.files]))
    reasons.push(await checkEnds(context, { from, to: pathAfter(plan, from) }, plan, scope));
  for (const edit of plan.edits) reasons.push(await checkLinkEdit(context, plan, edit, scope));
  return reasons.find((reason) => reason !== undefined);
}

async function checkEnds(
  context: Context,
  { from, to }: Move,
  whole: Move,
  scope: MoveScope,
): Promise<Phrase | undefined> {
  const { control, files } = context;
  const reasons: Phrase[] = [];
  for (const path of [from, to]) {
    const destination = await locateWithRights(context, path);
    const { write, reason } = destination.rights;
    // The name of an excluded file in a folder is private.
    const named = isPrivate(control, path) ? whole[path === from ? 'from' : 'to'] : path;
    if (write === 'none') refuse((t) => t.moves.closed(named, reason(t)));
    const rights = await scope(destination);
    if (rights.write !== 'free')
      reasons.push(path === whole.from ? rights.reason : (t) => t.moves.atEnd(path, rights.reason(t)));
    if (isScriptName(path) && !isScriptRouted(context, path)) reasons.push((t) => t.rights.script);
    if (isInSharedFolder(control.folders, path))
      checkSparesOwnFiles(control.folders, path, await files.read(from).catch(() => null), '');
  }
  const [old, fresh] = [comparablePath(from), comparablePath(to)];
  const escapes = control.prohibitions.find(({ matches }) => matches(old) && !matches(fresh));
  return reasons[0] ?? (escapes && ((t) => t.moves.leavesRule(escapes.text)));
}

/**
 * A rewritten link loses nothing, so it may go wherever the agent could add a line. In any other note it waits for the
 * person, and the whole move with it: the agent chooses the name that the link then spells.
 */
async function checkLinkEdit(
  context: Context,
  move: Move,
  edit: LinkEdit,
  scope: MoveScope,
): Promise<Phrase | undefined> {
  const { control } = context;
  const path = pathAfter(reverseOf(move), edit.path);
  if (isPrivate(control, path)) return (t) => t.moves.linkedFromExcluded;
  const destination = await locateWithRights(context, path);
  try {
    const file = { ...destination, rights: await scope(destination), text: edit.before };
    const reason = checkWrite(context, file, { mode: 'append', after: edit.after });
    return reason && ((t) => t.moves.linkedFrom(path, file.rights.write === 'none' ? '' : reason(t)));
  } catch (error) {
    if (error instanceof SignoffError && error.code === 'refused') return (t) => t.moves.linkedFrom(path, '');
    throw error;
  }
}

function refuse(reason: Phrase): never {
  throw new SignoffError('refused', reason);
}

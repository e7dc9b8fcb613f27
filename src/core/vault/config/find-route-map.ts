import type { Phrase } from '../../../locales/catalogue';
import { SignoffError } from '../../base/errors';
import { compareText, isHidden, isWithin, leavesVault, nameOf } from '../../base/paths';
import { toComposed } from '../../base/text/normalize';
import type { VaultFiles } from '../ports';
import { isDropListPath, searchForHome } from './find-home';
import type { Instructions } from './instructions';
import { ROUTE_MAP_NAME } from './route-map';

/** Why the control plane cannot be trusted. While there is one, agents cannot write. */
export interface ControlProblem {
  readonly kind: 'missing' | 'ambiguous' | 'unreadable' | 'lost-place';
  /** The file that needs repair. */
  readonly path: string;
  readonly message: Phrase;
}

/**
 * Whether a problem stops even the person from writing. Without a map, it is not known where records and the log
 * belong.
 */
export function stopsThePerson(problem: ControlProblem | undefined): boolean {
  return problem?.kind === 'missing' || problem?.kind === 'ambiguous';
}

/** Throws unless the route map was read whole, and so can be edited. An edit is how a rule that lost its place is repaired. */
export function checkMapEditable(problem: ControlProblem | undefined): void {
  if (problem && problem.kind !== 'lost-place') throw new SignoffError('invalid-input', problem.message);
}

/** Throws while the rules are broken. Nothing then says where to look, and finding nothing would read as "all is well". */
export function checkRulesKnown({ problem }: { readonly problem?: ControlProblem }): void {
  if (problem) throw new SignoffError('refused', problem.message);
}

/** A quick first test, since it runs on every file of the vault. */
const IS_JSON = /\.json$/i;

type Search = { path: string | null; problem?: ControlProblem };

export async function findRouteMap(files: VaultFiles, instructions: Instructions | null): Promise<Search> {
  if (instructions?.routeMap) return findNamed(files, instructions.path, instructions.routeMap);

  const { files: paths } = await files.list('');
  const maps = paths
    .filter((path) => IS_JSON.test(path) && nameOf(path).toLowerCase() === ROUTE_MAP_NAME)
    .sort(compareText);
  const mentioned = mentionedIn(instructions?.body ?? '', maps);
  const candidates = mentioned.length > 0 ? mentioned : maps;
  const [first = null] = candidates;
  // This vault was set up, so it has a map, and neither that nor the instructions that name it are here.
  const home = first === null && (await searchForHome(files, null));
  const list = home && paths.find((path) => isDropListPath(path) && isWithin(path, home.path));
  if (list)
    return { path: null, problem: { kind: 'missing', path: list, message: (t) => t.control.mapGone(list) } };
  if (first === null || candidates.length === 1) return { path: first };
  const message: Phrase = (t) => t.control.severalMaps(candidates);
  return { path: null, problem: { kind: 'ambiguous', path: instructions?.path ?? first, message } };
}

async function findNamed(files: VaultFiles, source: string, named: string): Promise<Search> {
  if (leavesVault(named) || isHidden(named)) {
    const message: Phrase = (t) => t.control.mapOutOfReach(source, named);
    return { path: null, problem: { kind: 'unreadable', path: source, message } };
  }
  if (await files.stat(named)) return { path: named };

  // A wikilink gives only the name, and a path typed on a Mac may differ in case.
  const ending = `/${named.toLowerCase()}`;
  const [match, other] = (await files.list('')).files.filter((path) =>
    `/${path.toLowerCase()}`.endsWith(ending),
  );
  if (match && !other) return { path: match };
  const message: Phrase = (t) => t.control.mapMissing(source, named);
  return { path: null, problem: { kind: 'missing', path: source, message } };
}

/**
 * Picks the maps that the instructions mention. The longest is tried first, so that a mention of `a/routes.json` does
 * not also count for `routes.json`.
 */
function mentionedIn(body: string, maps: readonly string[]): string[] {
  let rest = toComposed(body).replaceAll('\\', '/').replaceAll('%20', ' ');
  return [...maps]
    .sort((a, b) => b.length - a.length)
    .filter((path) => {
      const found = rest.includes(path);
      rest = rest.replaceAll(path, '');
      return found;
    });
}

import type { Catalogue } from '../../locales/catalogue';
import { lazy } from '../base/lazy';
import { isMarkdown } from '../base/paths';
import { findSecrets } from '../base/secrets/find-secrets';
import { createLinkResolver, type LinkResolver } from '../markdown/links/link-resolver';
import type { Note, NoteIndex } from '../markdown/note-index';
import type { Audit } from '../monitoring/audit/findings';
import type { RecordSet } from '../records/load-records';
import { submittableTypes } from '../records/record';
import { listRecordFiles } from '../records/record-files';
import type { ControlPlane } from '../vault/config/control-plane';
import { today } from '../vault/config/daily-notes';
import type { PathTest } from '../vault/config/path-patterns';
import { canonicalPath, isControlFile, routeOf } from '../vault/config/rights';
import { routeKindOf, routeNamed, type Route } from '../vault/config/route';
import { isInSystemFolder, SYSTEM_ROUTES } from '../vault/config/system-folders';
import type { Context } from '../vault/context';
import { inSlices } from '../vault/in-slices';
import { guessRoutes } from '../vault/layout/guess-routes';
import { noteKindsIn, type NoteKind, type NoteKinds } from '../vault/layout/note-kinds';
import { findConflictCopies } from './conflict-copies';
import { FolderHabits } from './folder-habits';
import { absentPlaces, type AbsentPlaces } from './links/absent-places';
import { breaksIn, type Breaks } from './links/broken-by-changes';
import { InboundLinks, type ClassifiedNote } from './links/inbound-links';
import { deadLinkTest, lookUpNames, type DeadLinkTest, type NameLookups } from './links/unresolved-links';
import { findNamedNotes } from './mentions/named-notes';
import { readMentions, type Mention } from './mentions/read-mentions';
import { NoteRelations } from './note-relations';
import { witnessedIn, type Witnessed } from './witnessed';

/** The data about the vault that the rules check. It is read once for a scan. */
export interface VaultState extends NameLookups {
  readonly t: Catalogue;
  /** The time of the scan, in epoch milliseconds. */
  readonly now: number;
  readonly today: string;
  readonly control: ControlPlane;
  /** The route map as written; empty when there is none. */
  readonly mapText: string;
  /** The texts of the notes that every agent reads, by path: its instructions, and the startup and canonical notes. */
  readonly controlTexts: ReadonlyMap<string, string>;
  readonly index: NoteIndex;
  readonly records: RecordSet;
  readonly kindOf: (note: Note) => NoteKind | undefined;
  readonly isDateName: NoteKinds['isDateName'];
  readonly isIgnored: PathTest;
  readonly routeOf: (path: string) => Route | undefined;
  readonly resolve: LinkResolver;
  /** How many Markdown notes there are, apart from ignored ones and the product's own. */
  readonly noteCount: number;
  /** Whether a note's content is checked. Logs, conflict copies, ignored notes and the product's own are not. */
  readonly isChecked: (classified: ClassifiedNote) => boolean;
  /** The notes and canvases that pass `isChecked`, as they were when the state was read. */
  readonly checkedNotes: readonly ClassifiedNote[];
  /** Maps each conflict copy to its original. */
  readonly conflictCopies: ReadonlyMap<string, string>;
  readonly inbound: InboundLinks;
  readonly habits: FolderHabits;
  readonly relations: NoteRelations;
  readonly breaks: Breaks;
  readonly witnessed: Witnessed;
  /** Reads a file for a rule. It gives null for one that cannot be read, which `unreadable-file` reports. */
  readonly read: (path: string) => Promise<string | null>;
  readonly isDeadLink: DeadLinkTest;
  readonly absent: AbsentPlaces;
  readonly mentions: readonly Mention[];
  /** Maps each note that the route map or AGENTS.md names to the file that names it. */
  readonly named: ReadonlyMap<string, string>;
}

/** `audit` brings the history, which knows how some findings came about. */
export async function readVaultState(
  context: Context,
  records: RecordSet,
  audit?: Audit,
): Promise<VaultState> {
  const { control, files, t } = context;
  const index = await withDroppedSecrets(context, await context.index(context.progress), records);
  await context.pace?.();
  const routes = routesToCheckBy(control, index);
  await context.pace?.();
  const kinds = noteKindsIn(context, routes);
  const resolver = lazy(() => index.resolve ?? createLinkResolver(index.files));
  const resolve: LinkResolver = (linkpath, source) => resolver()(linkpath, source);
  const conflictCopies = findConflictCopies(control, index, records);
  const mentions = readMentions(control);

  const personsOwn = new Set(
    records.left.flatMap(({ path, reason }) =>
      ['own-note', 'unrecognized'].includes(reason) && isInSystemFolder(control.folders, path) ? path : [],
    ),
  );
  const kindOfNote = (note: Note) => {
    // A note of the person's own in a record folder counts as scratch: it need not be linked, but its links count.
    if (personsOwn.has(note.path)) return 'scratch';
    const original = conflictCopies.get(note.path);
    return kinds.of(original ? { ...note, path: original } : note);
  };
  // The index lists no dot folders, so without filters there is nothing to ask about thousands of paths.
  const hasFilters =
    control.exclude.length + control.obsidian.ignoreFilters.length > 0 || !control.areExclusionsKnown;
  const isIgnored: PathTest = hasFilters ? control.isIgnored : () => false;
  const isKnowledge = ({ note, kind }: ClassifiedNote) => kind !== 'own' && !isIgnored(note.path);
  const isContent = ({ note, kind }: ClassifiedNote) => kind !== 'logs' && !conflictCopies.has(note.path);
  const inbound = new InboundLinks(conflictCopies, resolve);
  const habits = new FolderHabits(index, inbound);
  const relations = new NoteRelations(resolve);
  const checkedNotes: ClassifiedNote[] = [];
  let noteCount = 0;
  await inSlices(context, 'checking', [...index.notes.values()], (notes) => {
    for (const note of notes) {
      const classified = { note, kind: kindOfNote(note) };
      inbound.add(classified);
      if (!isKnowledge(classified)) continue;
      if (isMarkdown(note.path)) noteCount++;
      if (!isContent(classified)) continue;
      checkedNotes.push(classified);
      habits.add(classified);
      relations.add(classified);
    }
  });

  return {
    t,
    now: context.clock.now().getTime(),
    today: today(context),
    control,
    mapText: (control.mapPath && !control.problem && (await files.read(control.mapPath))) || '',
    controlTexts: await readControlTexts(context),
    index,
    records,
    kindOf: kindOfNote,
    isDateName: kinds.isDateName,
    isIgnored,
    routeOf: (path) => routeOf(context, path),
    resolve,
    noteCount,
    isChecked: (classified) => isKnowledge(classified) && isContent(classified),
    checkedNotes,
    conflictCopies,
    inbound,
    habits,
    relations,
    breaks: breaksIn(audit?.sets ?? []),
    witnessed: audit ? await witnessedIn(context, audit, { resolve, kindOf: kindOfNote, inbound }) : {},
    read: (path) => files.read(path).catch(() => null),
    ...(await lookUpNames(context, { checkedNotes, index, isIgnored, conflictCopies })),
    isDeadLink: deadLinkTest(index, kinds.isDateName),
    absent: absentPlaces(index),
    mentions,
    named: findNamedNotes(control, routes, mentions, resolve),
  };
}

/** A map that is absent or broken, or has lost its daily folder, must not turn every daily note into an orphan. */
function routesToCheckBy(control: ControlPlane, index: NoteIndex): readonly Route[] {
  const { routes, mapPath, problem, obsidian } = control;
  if (!mapPath || problem) return [...routes, ...guessRoutes(index, obsidian)];
  const lostKinds = routes
    .filter(({ path }) => path !== '' && !index.notes.has(path) && !index.folders.includes(path))
    .flatMap((route) => routeKindOf(route) ?? []);
  if (lostKinds.length === 0) return routes;
  const standIns = guessRoutes(index, obsidian).filter((route) =>
    lostKinds.some((kind) => kind === routeKindOf(route)),
  );
  return [...routes, ...standIns];
}

async function readControlTexts({ control, files }: Context): Promise<Map<string, string>> {
  const inRoot = (await files.listRoot()).filter((name) => isControlFile(control, name));
  const paths = [...inRoot, routeNamed(control.routes, 'startup')?.path ?? '', canonicalPath(control)];
  const texts = new Map<string, string>();
  for (const path of new Set(paths.filter(isMarkdown))) {
    // `unreadable-file` reports one that cannot be read.
    const text = await files.read(path).catch(() => null);
    if (text !== null) texts.set(path, text);
  }
  return texts;
}

/**
 * Adds the secrets in dropped files to the index. A record is redacted, but the file that it was made from stays as it
 * was dropped. No index reads JSON, and the plugin's index has not read a note that arrived while the plugin was off.
 */
async function withDroppedSecrets(
  context: Context,
  index: NoteIndex,
  { records }: RecordSet,
): Promise<NoteIndex> {
  const notes = new Set(records.flatMap(({ drop, notes }) => (drop ? [] : notes.map(({ path }) => path))));
  const secrets = new Map(index.secrets);
  for (const path of await listRecordFiles(context, submittableTypes(context))) {
    const text = notes.has(path) ? null : await context.files.read(path).catch(() => null);
    const found = findSecrets(text ?? '');
    if (found.length > 0) secrets.set(path, found);
  }
  return { ...index, secrets };
}

/** Lists the folders that are made only when there is something to put there, and so may be missing. */
export function onDemandFolders({ folders, routes }: ControlPlane): string[] {
  const routed = routes.filter(
    (route) => routeKindOf(route) === 'archive' || routeKindOf(route) === 'scratch',
  );
  return [
    ...folders.homes,
    ...SYSTEM_ROUTES.map((name) => folders[name]),
    ...routed.map((route) => route.path),
  ].filter((path) => path !== '');
}

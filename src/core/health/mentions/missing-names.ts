import { lazy } from '../../base/lazy';
import {
  isHidden,
  isMarkdown,
  isWithin,
  joinPath,
  nameOf,
  normalizeVaultPath,
  parentOf,
} from '../../base/paths';
import { routeNamed } from '../../vault/config/route';
import { isSystemRoute } from '../../vault/config/system-folders';
import { likelyNewPath } from '../../vault/layout/likely-new-path';
import { literalPartOf } from '../../vault/layout/placeholders';
import { onDemandFolders, type VaultState } from '../vault-state';
import type { Mention } from './read-mentions';

export interface MissingName {
  readonly kind: 'route' | 'path' | 'link';
  readonly name: string;
  /** Set where prose may only be giving an example of a name, in words that no cue knows. */
  readonly isDoubtful?: boolean;
}

const ROUTE_NAME = /^[\p{L}\p{N}][\p{L}\p{N}_-]*$/u;
const ROUTED_NOTE = /^([\p{L}\p{N}_-]+):([^\s/\\].*\.md)$/u;
/** Words that stand where a route's name could: in a table's cell, in a target, or before "route". */
const NOT_A_ROUTE = /^(?:all|any|everything|none|nothing|route|file|path|free|append|create|propose)$/i;

/**
 * Makes a function that returns what a mention names, if that is missing from the vault. In doubt it returns nothing.
 */
export function missingNameFinder(state: VaultState): (mention: Mention) => MissingName | undefined {
  const { control, index, resolve } = state;
  const source = control.instructions?.path ?? '';
  const isDead = state.isDeadLink;
  const onDemand = onDemandFolders(control).map((path) => path.toLowerCase());
  const folders = lazy(() => index.folders.map((path) => `/${path.toLowerCase()}`));
  const isTopFolder = (name: string) => folders().includes(`/${name.toLowerCase()}`);

  // An ending of a path is enough, since people leave out a folder that they have already named.
  const isThere = (path: string) => {
    const lower = path.toLowerCase();
    return (
      folders().some((folder) => folder.endsWith(`/${lower}`)) ||
      onDemand.some((folder) => isWithin(lower, folder) || `/${folder}`.endsWith(`/${lower}`)) ||
      resolve(path, source) !== null ||
      // `notes/03` may be short for `notes/03-plans.md`.
      (/\d[a-z]?$/.test(path) &&
        index.files.some((each) => /^[ _-]/.test(each.startsWith(path) ? each.slice(path.length) : ''))) ||
      state.isDateName(nameOf(path).replace(/\.md$/, ''))
    );
  };

  // A link would still find such a note by its ending, but an agent that opens the path does not.
  const wasArchived = (path: string) => {
    const note = isMarkdown(path) ? index.notes.get(resolve(path, source) ?? '') : undefined;
    return note !== undefined && note.path.length > path.length && state.kindOf(note) === 'archive';
  };

  const goneRoute = (name: string): MissingName | undefined => {
    const canTell = control.mapPath !== null && !control.problem;
    const isKnown = routeNamed([...control.routes, ...control.outside], name) ?? isSystemRoute(name);
    return canTell && !isKnown && !NOT_A_ROUTE.test(name) && !isThere(name)
      ? { kind: 'route', name }
      : undefined;
  };

  const gonePath = (text: string, { form, claim }: Mention): MissingName | undefined => {
    const { path, isSurelyPath, isPatternFolder } = mentionedPath(text, isTopFolder) ?? {};
    if (!path || control.isExcluded(path)) return undefined;
    // A bare name that agents are not told to open may well refer to the archived note.
    if (isThere(path) && !(wasArchived(path) && (path.includes('/') || claim() === 'needed')))
      return undefined;
    const gone = { kind: 'path', name: path } as const;
    if (form === 'read-first' || form === 'owner') return gone;

    const isInFolder = index.folders.includes(parentOf(path));
    const isElsewhere = () => likelyNewPath(path, index, () => true) !== undefined;
    if (!isSurelyPath && !isInFolder) return /^\d/.test(path) && isElsewhere() ? gone : undefined;
    // Inside a folder that is there, a place to write to comes into being with the first write.
    const mayBeUnwritten =
      (claim() === 'destination' || isPatternFolder) && isTopFolder(path.split('/')[0] ?? '');
    return !mayBeUnwritten || (isInFolder && isElsewhere()) ? gone : undefined;
  };

  const goneIn = (mention: Mention): MissingName | undefined => {
    const { text, form } = mention;
    if (form === 'link') {
      const isGone = literalPartOf(text) === text && !isThere(text) && isDead(text, source);
      return isGone ? { kind: 'link', name: text } : undefined;
    }
    const [, name, rest = ''] = ROUTED_NOTE.exec(text) ?? [];
    if (name) {
      const route = routeNamed(control.routes, name);
      if (!route) return goneRoute(name);
      // When the route's own folder is gone, `broken-route` says so.
      return isThere(route.path) ? gonePath(joinPath(route.path, rest), mention) : undefined;
    }
    if (routeNamed(control.routes, text) || isSystemRoute(text)) return undefined;
    const isRouteName = (form === 'route' || form === 'owner') && ROUTE_NAME.test(text);
    return isRouteName ? goneRoute(text) : gonePath(text, mention);
  };

  return (mention) => {
    const gone = mention.isCreated ? undefined : goneIn(mention);
    if (!gone || mention.claim() === 'none') return undefined;
    const isAtTop = gone.kind === 'path' && !gone.name.includes('/') && !VAULT_FILE.test(gone.name);
    // A sentence that only speaks of a folder may mean one of some other project.
    const isPassing = mention.isInSentence && mention.claim() === 'exists';
    const isSure = gone.kind === 'route' || (isAtTop && !isPassing) || mention.claim() === 'needed';
    return isSure ? gone : { ...gone, isDoubtful: true };
  };
}

/** A vault path that a mention stands for. */
interface MentionedPath {
  readonly path: string;
  /** False for a shape that other things have too, such as `owner/repo` or `Asia/Shanghai`. */
  readonly isSurelyPath: boolean;
  /** Whether it is only the folder of a pattern, such as `Daily` of `Daily/YYYY-MM-DD.md`. */
  readonly isPatternFolder: boolean;
}

const ELSEWHERE = /^[~/\\.$%@#!-]|:|^www\.|^[\w-]+(?:\.[\w-]+)*\.(?:com|org|net|io|dev|ai|cn|vn|md)\//i;
const CODE = /[|;="`]|&&|\[\[|\]\(|\w\(|\s--?[a-z]|\s[<>]\s|\s\/|\/\s/i;
const COMMAND = /^[a-z][\w.-]* /;
const VAULT_FILE = /\.(?:md|canvas|base)$|(?:^|\/)routes\.json$/i;
const OTHER_FILE = /\.[a-z][a-z\d]{0,9}$/i;
/** Files that lie in an agent's home or in every repository. A mention of one seldom means a note in this vault. */
const AGENTS_OWN =
  /^_?(?:agents|claude|gemini|hermes|skill|memory|soul|user|identity|tools|heartbeat|bootstrap|readme|changelog|contributing|copilot-instructions)(?:\.\w+)?\.md$/i;
/** The folders of a program or an agent's skill. A vault's own folders of these names tend to start with a capital. */
const SOURCE_FOLDER =
  /^(?:src|lib|bin|dist|build|out|target|vendor|tests?|scripts|packages|coverage|tmp|references|commands|skills|hooks|agents|plugins|rules)(?:\/|$)/;
/** A name such as `author_title.md` tells how notes are named. */
const NAMING_SCHEME =
  /(?:^|\/)(?:(?:author|title|topic|slug|name|date|year|id)[_-])+(?:author|title|topic|slug|name|date|year|[a-z]*id)\.md$/i;
/** A repository's name, and then one of the folders that repositories have. */
const IN_CHECKOUT = /^[a-z][\w.-]*\/(?:docs?|src|lib|tests?|scripts|packages)\//;

/**
 * Reads a mention as a vault path. Returns undefined for a command, an address, a source file or anything else outside
 * the vault.
 */
export function mentionedPath(text: string, isFolder: (path: string) => boolean): MentionedPath | undefined {
  if (ELSEWHERE.test(text) || CODE.test(text)) return undefined;
  const whole = normalizeVaultPath(text.replace(/#.*$/s, ''));
  const [top = ''] = whole.split('/');
  if (isHidden(whole) || NAMING_SCHEME.test(whole)) return undefined;
  if (!isFolder(top) && (COMMAND.test(top) || SOURCE_FOLDER.test(whole) || IN_CHECKOUT.test(whole)))
    return undefined;

  const endsAsFolder = /[\\/]\**$/.test(text);
  const isVaultFile = VAULT_FILE.test(whole);
  if (!endsAsFolder && !isVaultFile && OTHER_FILE.test(whole)) return undefined;
  if (AGENTS_OWN.test(nameOf(whole)) && (whole === top || !isFolder(top))) return undefined;

  const path = literalPartOf(whole);
  const isSurelyPath = endsAsFolder || isVaultFile || /^0\d[ _.-]+\p{L}/u.test(top);
  return path === '' ? undefined : { path, isSurelyPath, isPatternFolder: path !== whole };
}

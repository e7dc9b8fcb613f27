import { comparablePath, isMarkdown, isWithin, nameOf, parentOf, titleOf } from '../../base/paths';
import { joinSentences } from '../../base/text/sentences';
import { DAY } from '../../base/time-units';
import { readDate } from '../../markdown/dates/read-date';
import {
  freshnessReader,
  type FreshnessProperties,
  type Property,
} from '../../markdown/properties/freshness-properties';
import type { Note } from '../../markdown/note-index';
import { textsOfProperty } from '../../vault/config/instructions';
import { routesHolding } from '../../vault/config/route';
import type { NoteKind } from '../../vault/layout/note-kinds';
import { isFolderNote } from '../folder-habits';
import type { ClassifiedNote } from '../links/inbound-links';
import type { HealthRule, RuleFinding } from '../rule';
import type { VaultState } from '../vault-state';
import { archiveFix } from './archivable';
import { callsItselfFinished, dayClaimedIn, isNamedAsCurrent } from './dated-claims';

const NEVER_STALE: readonly (NoteKind | undefined)[] = ['daily', 'raw', 'templates', 'archive'];
/** The subject of a finding about a note whose verification date is old, although the file was edited recently. */
export const EDITED_SINCE = 'edited-since-verified';
const OPEN_STATUS_DAYS = 90;
/** On a map or a concept, these say that it is in use, and not that work on it is under way. */
const IN_USE = /^(?:active|活跃|活躍|đang hoạt động)$/;
const WORK = /project|task|todo|issue|bug|plan|goal|draft|sprint|项目|項目|專案|任务|任務|dự án|công việc/i;
const KNOWLEDGE =
  /(?:^|[^a-z])(?:wiki|concepts?|entities|knowledge|maps?|mocs?|atlas|areas?|references?|resources?|people|topics?)(?:[^a-z]|$)|概念|知识|知識|地图|地圖|khái niệm|kiến thức/i;

/** Reports notes that claim to be current but are overdue for a check. An ambiguous date is read in the note's favour. */
export const stale: HealthRule = { checkNotes };

async function checkNotes(state: VaultState, notes: readonly ClassifiedNote[]): Promise<RuleFinding[]> {
  const read = freshnessReader();
  const limitAt = placeLimits(state);
  const findings: RuleFinding[] = [];
  for (const { note, kind } of notes) {
    // Properties that cannot be read may well say that the note is finished.
    if (NEVER_STALE.includes(kind) || note.damage) continue;
    const { path } = note;
    const claims = read(note.properties);
    const limit = describesRoute(state, note, kind) ? undefined : limitAt(path);
    if (claims.isFinished || !isMarkdown(path)) continue;
    const byProperties =
      (limit ?? claims.openStatus ?? claims.reviewAfter) && whyStale(state, path, claims, limit);
    const isCurrent = claims.isCurrent ?? isNamedAsCurrent(path);
    const why =
      byProperties ||
      (isCurrent && !claims.reviewAfter && (await whyTextIsStale(state, path, claims, limit)));
    if (!why) continue;
    const saysItIsOpen = claims.openStatus ?? claims.reviewAfter ?? isCurrent;
    if (!saysItIsOpen && callsItselfFinished((await state.read(path)) ?? '')) continue;
    const minor = !isCurrent && !limit && !claims.reviewAfter && isOnlyInUse(note, claims.openStatus ?? '');
    const fixes = [{ kind: 'verify' } as const, ...archiveFix(state, path)];
    findings.push({ severity: 'warning', path, ...why, minor, fixes });
  }
  return findings;
}

/** A note that lists or describes a folder is no item in it, so the folder's age limit is not for it. */
function describesRoute(
  { routeOf }: VaultState,
  { path, properties }: Note,
  kind: NoteKind | undefined,
): boolean {
  const isNamesake = titleOf(path) === nameOf(parentOf(path));
  if (
    kind !== 'index' &&
    !isFolderNote(path) &&
    !isNamesake &&
    !/^moc$/i.test(textsOfProperty(properties.type)?.[0] ?? '')
  )
    return false;
  // Further down, such a note stands for a project of its own.
  return routeOf(path)?.path === parentOf(path);
}

function isOnlyInUse({ path, properties: { type, tags, categories } }: Note, status: string): boolean {
  if (!IN_USE.test(status)) return false;
  // Once a note says what it is, its name and tags tell only what it is about.
  if (type !== undefined && KNOWLEDGE.test(JSON.stringify(type))) return true;
  if (type !== undefined) return !WORK.test(JSON.stringify([type, categories, parentOf(path)]));
  const labels = JSON.stringify([tags, categories, path]);
  return !WORK.test(labels) && KNOWLEDGE.test(labels);
}

/** The file's time is no help here: whatever touched the note, its text still speaks of that day. */
async function whyTextIsStale(
  { t, today, read }: VaultState,
  path: string,
  claims: FreshnessProperties,
  limit: Limit | undefined,
) {
  const isOld = (day: string) => ageOf(day, today) > Math.max(OPEN_STATUS_DAYS, limit?.days ?? 0);
  const verified = newestOf(claims.verified);
  if (verified && !isOld(verified.latest)) return undefined;
  const day = dayClaimedIn((await read(path)) ?? '', today);
  return day && isOld(day) ? { message: t.health.oldInText(ageOf(day, today), day) } : undefined;
}

function ageOf(day: string, today: string): number {
  return Math.floor((Date.parse(today) - Date.parse(day)) / DAY);
}

interface Limit {
  readonly days: number;
  readonly reason: string;
  readonly cause?: string;
}

function whyStale(state: VaultState, path: string, claims: FreshnessProperties, ofPlace: Limit | undefined) {
  const { t, today } = state;
  const review = newestOf(claims.reviewAfter);
  if (review && review.latest >= today) return undefined;
  if (review && (newestOf(claims.verified)?.latest ?? '') < review.earliest) {
    return { message: t.health.reviewDue(review.name, review.latest) };
  }

  const status = claims.openStatus;
  const ofStatus = status
    ? { days: OPEN_STATUS_DAYS, reason: t.health.stillOpen(status), cause: t.health.causes.stillOpen(status) }
    : undefined;
  const limit: Limit | undefined =
    ofPlace && (!ofStatus || ofPlace.days <= ofStatus.days) ? ofPlace : ofStatus;
  if (!limit) return undefined;

  const dated = newestOf([...(claims.changed ?? []), ...(claims.verified ?? [])]);
  const fileAge = () => Math.floor((state.now - (state.index.modifiedAt(path) ?? state.now)) / DAY);
  const age = dated ? ageOf(dated.latest, today) : fileAge();
  if (age <= limit.days) return undefined;
  const howOld = dated ? t.health.ageByProperty(age, dated.name) : t.health.ageByFileTime(age);
  const message = joinSentences(howOld, limit.reason);
  const cause = limit.cause ?? t.health.causes.overLimit(limit.reason);
  return {
    message,
    cause,
    ...(dated && !claims.changed && fileAge() <= limit.days && { subject: EDITED_SINCE }),
  };
}

/** Makes a look-up of a path's age limit: that of the innermost route that has one, else the vault's. */
function placeLimits({ control, t }: VaultState): (path: string) => Limit | undefined {
  const routes = control.routes.filter((route) => route.staleAfterDays);
  const days = control.policy.staleAfterDays;
  const ofVault = days ? { days, reason: t.health.limitOfVault(days) } : undefined;
  const places = routes.map((route) => comparablePath(route.path));
  return (path) => {
    // This quick test spares most notes the slower look-up, which normalizes every route's path again.
    const comparable = places.length > 0 ? comparablePath(path) : '';
    const route = places.some((place) => isWithin(comparable, place))
      ? routesHolding(routes, path)[0]
      : undefined;
    if (!route?.staleAfterDays) return ofVault;
    return { days: route.staleAfterDays, reason: t.health.limitOfRoute(route.name, route.staleAfterDays) };
  };
}

function newestOf(properties: readonly Property[] = []) {
  const dates = properties.flatMap(({ name, value }) => {
    const date = readDate(value);
    return date ? { name, ...date } : [];
  });
  return dates.find(({ latest }) => dates.every((other) => other.latest <= latest));
}

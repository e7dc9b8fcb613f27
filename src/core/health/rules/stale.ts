import { joinSentences } from '../../base/text/sentences';
import { DAY } from '../../base/time-units';
import { comparablePath, isMarkdown, isWithin } from '../../base/vault/paths';
import {
  freshnessReader,
  type FreshnessProperties,
  type Property,
} from '../../markdown/health/freshness-properties';
import { readDate } from '../../markdown/health/written-dates';
import { routesHolding } from '../../vault/config/route';
import type { NoteKind } from '../../vault/layout/note-kinds';
import type { KnownNote } from '../links/inbound-links';
import type { HealthRule, RuleFinding } from '../rule';
import type { VaultState } from '../vault-state';
import { archiveRemedy } from './archivable';

const NEVER_STALE: readonly (NoteKind | undefined)[] = ['daily', 'raw', 'templates', 'archive'];
/** The subject of a finding that rests on a verification date alone, while the file itself is recent. */
export const EDITED_SINCE = 'edited-since-verified';
const OPEN_STATUS_DAYS = 90;

/** Reports notes that claim to be current but are overdue for a check. An ambiguous date is read in the note's favour. */
export const stale: HealthRule = { checkNotes };

function checkNotes(state: VaultState, notes: readonly KnownNote[]): RuleFinding[] {
  const read = freshnessReader();
  const limitAt = placeLimits(state);
  const findings: RuleFinding[] = [];
  for (const { note, kind } of notes) {
    // Properties that cannot be read may well say that the note is finished.
    if (NEVER_STALE.includes(kind) || note.damage) continue;
    const { path } = note;
    const said = read(note.properties);
    const limit = limitAt(path);
    const claimsToBeCurrent = !said.isFinished && (limit ?? said.openStatus ?? said.reviewAfter);
    const why = claimsToBeCurrent && isMarkdown(path) && whyStale(state, path, said, limit);
    if (!why) continue;
    const remedies = [{ kind: 'verify' } as const, ...archiveRemedy(state, path)];
    findings.push({ severity: 'warning', path, ...why, remedies });
  }
  return findings;
}

interface Limit {
  readonly days: number;
  readonly reason: string;
}

function whyStale(state: VaultState, path: string, said: FreshnessProperties, ofPlace: Limit | undefined) {
  const { t, today } = state;
  const review = newestOf(said.reviewAfter);
  if (review && review.latest >= today) return undefined;
  if (review && (newestOf(said.verified)?.latest ?? '') < review.earliest) {
    return { message: t.health.reviewDue(review.name, review.latest) };
  }

  const status = said.openStatus;
  const ofStatus = status ? { days: OPEN_STATUS_DAYS, reason: t.health.stillOpen(status) } : undefined;
  const limit = ofPlace && (!ofStatus || ofPlace.days <= ofStatus.days) ? ofPlace : ofStatus;
  if (!limit) return undefined;

  const dated = newestOf([...(said.changed ?? []), ...(said.verified ?? [])]);
  const fileAge = () => Math.floor((state.now - (state.index.modifiedAt(path) ?? state.now)) / DAY);
  const age = dated ? Math.floor((Date.parse(today) - Date.parse(dated.latest)) / DAY) : fileAge();
  if (age <= limit.days) return undefined;
  const howOld = dated ? t.health.ageByProperty(age, dated.name) : t.health.ageByFileTime(age);
  const message = joinSentences(howOld, limit.reason);
  return dated && !said.changed && fileAge() <= limit.days ? { message, subject: EDITED_SINCE } : { message };
}

/** The limit of the innermost route that has one, else the vault's. */
function placeLimits({ control, t }: VaultState): (path: string) => Limit | undefined {
  const routes = control.routes.filter((route) => route.staleAfterDays);
  const days = control.policy.staleAfterDays;
  const ofVault = days ? { days, reason: t.health.limitOfVault(days) } : undefined;
  const places = routes.map((route) => comparablePath(route.path));
  return (path) => {
    // Most notes lie in none of these, which this tells without normalising every route's path again.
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

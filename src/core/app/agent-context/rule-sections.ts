import { isWithin } from '../../base/paths';
import { oneLine } from '../../base/text/inert';
import type { DomainRating } from '../../review/gate/rate-domains';
import { dailyNotePath, today } from '../../vault/config/daily-notes';
import { neverRulesOf, ownerOf, rolesOf } from '../../vault/config/ownership';
import { rightsAt } from '../../vault/config/rights';
import { routeNamed, WRITE_MODES, type WriteMode } from '../../vault/config/route';
import { resolveTarget } from '../../vault/config/target';
import type { Context } from '../../vault/context';
import type { ContextSection } from './budget';

const MAY: Record<WriteMode, string> = {
  free: 'You may create, append and edit',
  append: 'You may create and append; other changes become proposals',
  create: 'You may create; other changes become proposals',
  propose: 'Every change becomes a proposal, as in all unlisted folders',
  none: 'You may not write',
};

export function callerSection(context: Context, isUnasked = false): ContextSection {
  const { caller, control, vaultName, t } = context;
  const roles = rolesOf(control.owners, caller);
  const isListed = control.owners.length === 0 || ownerOf(control.owners, caller);
  return {
    title: `Vault ${vaultName}`,
    lines: [
      `Today is ${today(context)}. You are ${caller}. Roles: ${roles.join(', ') || 'none'}.`,
      ...(isUnasked ? ['This is the context of Vault Signoff, so you need not ask for it again now.'] : []),
      ...(isListed
        ? []
        : ['The ownership table has no row for you, so you can only read, propose and submit.']),
      ...(control.pause ? [t.control.paused(control.pause.reason)] : []),
      ...(control.problem
        ? [`Your writes are refused until this is mended. ${control.problem.message(t)}`]
        : []),
    ],
    weight: 8,
    rest: () => 'Ask for the status.',
  };
}

export function routesSection(context: Context): ContextSection {
  const { routes, folders, mapPath, problem } = context.control;
  const listed = routes
    .filter(({ path }) => !isWithin(path, folders.signoff))
    .map(({ name, path }) => ({
      name,
      path: name === 'daily' ? dailyNotePath(context, today(context)) : path,
    }));
  const owner = ownerOf(context.control.owners, context.caller);
  const never = neverRulesOf(context.control, context.caller).flatMap(({ text, isProse }) =>
    isProse ? [] : text,
  );
  const inTable = [...(owner?.writes ?? []), ...never].filter((target) => !routeNamed(routes, target));
  listed.push(
    ...inTable.map((target) => ({ name: 'by the ownership table', path: pathOfTarget(context, target) })),
  );
  const lines = WRITE_MODES.flatMap((mode) => {
    const here = listed.filter(({ path }) => rightsAt(context, path).write === mode);
    if (here.length === 0 && mode !== 'propose') return [];
    return [
      `${MAY[mode]}${here.length > 0 ? ':' : '.'}`,
      ...here.map(({ name, path }) => `- ${name}: ${path || '/'}`),
    ];
  });
  const unrouted = problem ? [] : ['This vault has no route map, so every change becomes a proposal.'];
  return {
    title: 'Routes',
    lines:
      mapPath && !problem
        ? ['A target is a route, route:Note.md or a path. The innermost place counts.', ...lines]
        : unrouted,
    weight: 4,
    rest: () => `Read ${mapPath} for all routes.`,
  };
}

function pathOfTarget(context: Context, target: string): string {
  try {
    return resolveTarget(context, target);
  } catch {
    return target;
  }
}

export function gateSection(domains: readonly DomainRating[]): ContextSection {
  return {
    title: 'Facts that may be out of date',
    lines: domains.flatMap(({ domain, status, reasons: [gravest, ...others] }) =>
      gravest
        ? oneLine(
            `- ${domain} is ${status}: ${gravest.message}${others.length > 0 ? ` (${others.length} more)` : ''}`,
          )
        : [],
    ),
    weight: 2,
    rest: () => 'Ask for the gate to see all domains.',
  };
}

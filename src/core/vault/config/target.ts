import { SignoffError } from '../../base/errors';
import { isMarkdown, joinPath, leavesVault, normalizeVaultPath } from '../../base/paths';
import { isDay } from '../../base/time';
import type { Context } from '../context';
import { dailyNotePath, today } from './daily-notes';
import { routeNamed } from './route';
import { isSystemRoute } from './system-folders';

/** Turns `route`, `route:sub/path.md`, `daily`, `daily:2026-12-24` or a path into a vault path. */
export function resolveTarget(context: Context, target: string): string {
  const colon = target.indexOf(':');
  const name = (colon < 0 ? target : target.slice(0, colon)).trim();
  const rest = colon < 0 ? '' : normalizeVaultPath(target.slice(colon + 1));
  if (/^\s*[\\/]/.test(target) || leavesVault(normalizeVaultPath(target)) || leavesVault(rest)) {
    throw new SignoffError('refused', (t) => t.files.outside(target));
  }
  if (name.toLowerCase() === 'daily' && (rest === '' || /^[\d-]+$/.test(rest))) {
    if (rest !== '' && !isDay(rest)) {
      throw new SignoffError('invalid-input', (t) => t.input.expected('daily', 'day', rest));
    }
    return dailyNotePath(context, rest || today(context));
  }

  const { routes, folders } = context.control;
  const folder = isSystemRoute(name) ? folders[name] : undefined;
  const base = routeNamed(routes, name)?.path ?? folder;
  if (base === undefined) {
    // A colon is also part of names that a Mac or Linux allows, such as "Re: plans.md" and "Call 10:30.md".
    if (colon < 0 || /[/\s.]/.test(name) || /^:\s|^:\d/.test(target.slice(colon)))
      return normalizeVaultPath(target);
    const known = routes.map((route) => route.name);
    throw new SignoffError('not-found', (t) => t.control.noSuchRoute(name, known));
  }
  if (rest !== '' && isMarkdown(base)) {
    throw new SignoffError('invalid-input', (t) => t.control.routeIsNote(name, base));
  }
  return joinPath(base, rest);
}

import { planDay } from '../../../../src/core/assistant/daily/plan/plan-day';
import { linesUnder } from '../../../../src/core/assistant/daily/sections';
import { makeVault } from '../../../support/vault';

/** The test clock says 18:00 on this day in Shanghai. */
export const NOTE = 'Daily/2026-12-25.md';

export function dailyVault(files = {}, { daily = {}, policy = {} } = {}) {
  const vault = makeVault({
    'routes.json': {
      routes: { daily: { path: 'Daily', write: 'append', ...daily } },
      policy: { timezone: 'Asia/Shanghai', ...policy },
    },
    'Daily/': '',
    ...files,
  });
  return { vault, hermes: vault.as('hermes') };
}

/** `plan` sends its values as JSON, and `section` gives the filled lines of one, without their block ids. */
export function planning(options = {}, files = {}) {
  const { vault, hermes } = dailyVault(files, options);
  const plan = (given) =>
    hermes(
      planDay,
      Object.fromEntries(Object.entries(given).map(([key, value]) => [key, JSON.stringify(value)])),
    );
  const section = (name) =>
    linesUnder(vault.read(NOTE), name)
      .filter(Boolean)
      .map((line) => line.replace(/ \^\S+$/, ''));
  return { vault, hermes, plan, section };
}

export const todo = (id, content, more = {}) => ({
  id,
  content,
  priority: 1,
  due: null,
  checked: false,
  ...more,
});

export const calendar = (...items) => ({ kind: 'calendar#events', summary: 'Work', items });

export const meeting = (id, start, end, more = {}) => ({
  id,
  summary: id,
  status: 'confirmed',
  start: { dateTime: `2026-12-25T${start}:00+08:00` },
  end: { dateTime: `2026-12-25T${end}:00+08:00` },
  ...more,
});

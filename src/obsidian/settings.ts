import * as z from 'zod/mini';
import { isObject } from '../core/base/json';

/** The settings are preferences only. Whatever the command must know too lives in the route map's `policy`. */
const settingsSchema = z.looseObject({
  showStatusBar: z.catch(z.boolean(), true),
  announceArrivals: z.catch(z.boolean(), true),
  markUnreviewed: z.catch(z.boolean(), true),
  takeInDrops: z.catch(z.boolean(), true),
  snoozeDays: z.catch(z.int().check(z.positive(), z.maximum(3650)), 30),
});

export type Settings = z.output<typeof settingsSchema>;

/** Reads stored settings. Each missing or invalid value gets its default, and a later version's keys are kept. */
export function readSettings(stored: unknown): Settings {
  return settingsSchema.parse(isObject(stored) ? stored : {});
}

import { isObject, readJson, type JsonObject } from '../../base/json';
import { normalizeVaultPath } from '../../base/paths';
import { LINK_FORMATS, type LinkFormat } from '../../markdown/links/link-syntax';
import type { VaultFiles } from '../ports';

/** Obsidian has no API for these, so they come from its settings files, where any key may be absent. */
export interface ObsidianSettings {
  readonly dailyFolder?: string;
  readonly dailyFormat?: string;
  /** The template's path, without `.md`, as Obsidian stores it. */
  readonly dailyTemplate?: string;
  readonly templatesFolder?: string;
  readonly linkFormat?: LinkFormat;
  /** "Excluded files": path prefixes, and regular expressions between slashes. */
  readonly ignoreFilters: readonly string[];
}

export async function loadObsidianSettings(files: VaultFiles): Promise<ObsidianSettings> {
  const read = async (name: string): Promise<JsonObject> => {
    const { value } = readJson((await files.readSettings(name)) ?? '{}');
    return isObject(value) ? value : {};
  };
  const [core, periodic, templates, app] = await Promise.all([
    read('daily-notes.json'),
    read('plugins/periodic-notes/data.json'),
    read('templates.json'),
    read('app.json'),
  ]);
  const daily = (await dailyOfPeriodicNotes(files, periodic)) ?? core;
  const filters: unknown[] = Array.isArray(app.userIgnoreFilters) ? app.userIgnoreFilters : [];
  return {
    dailyFolder: pathOf(daily.folder),
    dailyFormat: textOf(daily.format),
    dailyTemplate: pathOf(daily.template ?? daily.templatePath)?.replace(/\.md$/, ''),
    templatesFolder: pathOf(templates.folder),
    linkFormat: LINK_FORMATS.find((format) => format === app.newLinkFormat),
    ignoreFilters: filters.flatMap((filter) => textOf(filter) ?? []),
  };
}

/** The Periodic Notes plugin takes daily notes over while it is on. Its 1.0 betas keep their settings in calendar sets. */
async function dailyOfPeriodicNotes(
  files: VaultFiles,
  settings: JsonObject,
): Promise<JsonObject | undefined> {
  const sets: unknown[] = Array.isArray(settings.calendarSets) ? settings.calendarSets : [];
  const active = sets.filter(isObject).find(({ id }) => id === settings.activeCalendarSet);
  const daily = active?.day ?? settings.daily;
  if (!isObject(daily) || daily.enabled !== true) return undefined;
  const { value: enabled } = readJson((await files.readSettings('community-plugins.json')) ?? '[]');
  return Array.isArray(enabled) && enabled.includes('periodic-notes') ? daily : undefined;
}

function textOf(value: unknown): string | undefined {
  return (typeof value === 'string' && value.trim()) || undefined;
}

function pathOf(value: unknown): string | undefined {
  return normalizeVaultPath(textOf(value) ?? '') || undefined;
}

/*
 * A flat map lists routes at its top level, where people also note other things, such as a description or a time zone.
 * These patterns tell the two apart.
 */

const ADDRESS = /^[a-z][\w+.-]+:\/\/|^mailto:|^[^\s@/]+@[\w-]+\.(?!md$)[a-z.]+$/i;
const DAY = /^\d{4}[-./]\d\d?[-./]\d\d?(?:[T ][\d:.+Z -]+)?$/;
const SENTENCE = /^[^/]*。$|^(?:[^/ ]+ ){3,}[^/ ]*[.!?]$/;
const PLAIN_PATH = /\.(?:md|canvas|base)$|[\\/]$/i;
const MACHINE_PATH =
  /^\/(?:Users|Volumes|home|root|mnt|srv|opt|var|storage|sdcard)\/[^/]+\/[^/]|^\\\\[^\\]+\\[^\\]/;

const VAULT_KEY = /^(?:vault|root|base)[ _-]?(?:path|root|dir)$/;
const ABOUT_KEY =
  /^(?:description|comment|time[ _-]?zone|tz|(?:last[ _-]?)?(?:updated|modified)(?:[ _-]?(?:at|on|by))?|说明|描述|备注|时区|mô tả|múi giờ)$/;
/** Keys that may be routes, each with a pattern for the values that show it to be a setting instead. */
const SETTINGS = [
  [/^(?:vault|root|base)$/, /^(?:[~/\\].|[a-z]:)/i],
  [/^(?:language|lang|locale)$/, /^[a-z]{2}(?:[-_][A-Za-z]{2,4})?$/],
  [/format$/, /^[YMD\W]+$/i],
  [/version$/, /^v?\d[\d.]*$/],
] as const;

const DOUBTFUL_KEY =
  /^_|(?:^|[ _-])(?:name|title|description|comment|author|owner|language|lang|locale|timezone|tz|format|version|schema|url)$|^(?:vault|root|base|note|created)$/;
/** Values that are probably no path: an id with a prefix, a handle, a month, a version, or many words. */
const DOUBTFUL_VALUE =
  /^[a-z][\w+.-]+:|^[^\s@]+@\S+$|^v?\d+[-./]\d[\d.:+TZ /-]*$|[.!?。！？]$|[，；]|^(?:[^/ ]+ ){4,}[^/.]+$/;

/** Whether an entry is plainly about the map or its vault, and so no route. `name` is in lower case. */
export function isMetadata(name: string, value: string): boolean {
  if (VAULT_KEY.test(name) || [ADDRESS, DAY, SENTENCE].some((shape) => shape.test(value))) return true;
  if (SETTINGS.some(([key, setting]) => key.test(name) && setting.test(value))) return true;
  const isNamesake = [name, `${name}s`].includes(value.toLowerCase().replace(/^[\d\s._-]+/, ''));
  return ABOUT_KEY.test(name) && !PLAIN_PATH.test(value) && !isNamesake;
}

/**
 * Whether only the vault's folders can tell if an entry is a route: `"name": "Names"` may be one, and `"name": "My
 * vault"` not.
 */
export function mayBeMetadata(name: string, value: string): boolean {
  return !PLAIN_PATH.test(value) && (DOUBTFUL_KEY.test(name) || DOUBTFUL_VALUE.test(value));
}

/**
 * Whether a path is absolute on some computer. Other paths with a leading slash, such as `/02 Work`, start at the
 * vault's root.
 */
export function isMachinePath(written: string): boolean {
  return MACHINE_PATH.test(written.trim());
}

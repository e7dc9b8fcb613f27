import { longestUnchangedFirst, withoutDoubles, type PlacedEntry } from '../../assistant/memory/entries';
import { hotMemory } from '../../assistant/memory/stores';
import { causeOf } from '../../base/errors';
import { isMarkdown } from '../../base/paths';
import { redact } from '../../base/secrets/redact';
import { createLinkResolver } from '../../markdown/links/link-resolver';
import { readProperties } from '../../markdown/properties/read-properties';
import { findName } from '../../vault/config/instructions';
import { routeNamed } from '../../vault/config/route';
import { resolveTarget } from '../../vault/config/target';
import type { Context } from '../../vault/context';
import { isHeldBack } from '../../vault/search/do-not-ingest';
import type { ContextSection } from './budget';

const READ_FIRST = ['index.md', 'Home.md', 'Now.md'];

/** The instructions, the hot memory, then the notes that they say to read first. */
export async function noteSections(context: Context, hasInstructions = false): Promise<ContextSection[]> {
  const { instructions } = context.control;
  const paths = new Set(instructions ? [instructions.path] : []);
  for (const name of instructions?.readFirst ?? (await defaultNames(context))) {
    // The `stale-instruction` health rule reports a name that matches no note.
    const path = await findNote(context, name).catch(() => undefined);
    if (path) paths.add(path);
  }

  const sections: ContextSection[] = [];
  const hot = await hotMemory(context).catch(
    (error: unknown) => void sections.push(unreadSection('Hot memory', error)),
  );
  if (hot && hot.path !== instructions?.path) paths.delete(hot.path);
  for (const path of paths) {
    const isInstructions = path === instructions?.path;
    if (isInstructions && hasInstructions) {
      sections.push(loadedSection(path));
      continue;
    }
    try {
      const text = await context.files.read(path);
      if (text === null || (!isInstructions && (await isHeldBack(context, path, text)))) continue;
      sections.push(sectionOfNote(path, text, isInstructions ? 4 : 1));
    } catch (error) {
      sections.push(unreadSection(path, error));
    }
  }
  if (hot && hot.path !== instructions?.path && !(await isHeldBack(context, hot.path, hot.text)))
    sections.splice(instructions ? 1 : 0, 0, hotSection(hot.path, hot.entries));
  return sections;
}

/**
 * The hot memory's section. Cuts take entries from the end, so the person's undated entries come first, then the
 * newest.
 */
function hotSection(path: string, entries: readonly PlacedEntry[]): ContextSection {
  const all = longestUnchangedFirst(withoutDoubles(entries));
  const ordered = [...all.filter(({ date }) => !date), ...all.filter(({ date }) => date).reverse()];
  return {
    title: `Hot memory (${path}), newest first`,
    lines: ordered.map(({ text, date, author, heading }) => {
      const lead = author ? `${date} (${author}) ` : heading ? `[${heading}] ` : '';
      return redact(`- ${lead}${text.replaceAll('\n', '\n  ')}`);
    }),
    weight: 4,
    rest: (given) => `Read ${path} for the other ${ordered.length - given} of its ${ordered.length} entries.`,
  };
}

async function defaultNames({ files, control }: Context): Promise<string[]> {
  const names = await files.listRoot();
  const inRoot = READ_FIRST.flatMap((name) => findName(names, name) ?? []);
  return routeNamed(control.routes, 'startup') ? ['startup', ...inRoot] : inRoot;
}

/** Finds a note by a name that may be a target or a link. */
async function findNote(context: Context, name: string): Promise<string | undefined> {
  const { files, control } = context;
  const target = resolveTarget(context, name);
  const direct = isMarkdown(target) ? target : `${target}.md`;
  const isThere = (await files.locate(direct)).kind === 'file';
  const asked = isThere ? direct : createLinkResolver((await files.list('')).files)(name, '');
  if (!asked || !isMarkdown(asked)) return undefined;
  const { path } = await files.locate(asked);
  return [asked, path].some(control.isExcluded) ? undefined : path;
}

/** An older client, or one with other settings, may not have loaded it after all. */
function loadedSection(path: string): ContextSection {
  const advice = 'If you were not given it, read it now.';
  return {
    title: path,
    lines: [`Left out, since your client loads it. ${advice}`],
    weight: 4,
    rest: () => advice,
  };
}

function unreadSection(title: string, error: unknown): ContextSection {
  return {
    title,
    lines: [`Not included. ${causeOf(error)}`],
    weight: 1,
    rest: () => 'It could not be read.',
  };
}

function sectionOfNote(path: string, text: string, weight: number): ContextSection {
  const { bodyStart } = readProperties(text);
  const start = bodyStart + Math.max(0, text.slice(bodyStart).search(/^.*\S/m));
  const firstLine = text.slice(0, start).split('\n').length;
  return {
    title: path,
    lines: redact(text.slice(start).trimEnd()).split(/\r?\n/),
    weight,
    rest: (given) => `Read this note from line ${firstLine + given} for the rest.`,
  };
}

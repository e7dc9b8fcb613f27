import { inertLine, shorten } from '../../base/text/inert';
import { withoutAccents } from '../../base/text/normalize';
import { readHeading } from '../../markdown/blocks/headings';
import { readProperties } from '../../markdown/properties/read-properties';
import { scalarText } from '../../markdown/properties/yaml-text';
import { entriesIn, entryId } from './entries';
import { noteBody } from './entry-lines';

/** The limits of the Agent Skills format. The name's limit leaves room for a hash suffix. */
const MAX_NAME = 55;
const MAX_DESCRIPTION = 1024;

export interface Skill {
  readonly name: string;
  readonly title: string;
  readonly description: string;
  readonly body: string;
}

/** Makes a skill from text, which may already be a whole SKILL.md. */
export function skillOf(text: string, givenTitle: string | undefined): Skill {
  const { properties, bodyStart } = readProperties(text);
  const [name, description] = [properties.name, properties.description].map((value) =>
    typeof value === 'string' && value.trim() !== '' ? value : undefined,
  );
  const { heading, body } = splitTitle(name || description ? text.slice(bodyStart) : text);
  const prose = body.replace(/^(?:[-*+#]+|\d+[.)]) +/gm, '');
  const opening = shorten(prose, 200);
  const named = givenTitle ?? heading ?? name;
  const title = shorten(named ?? prose.split(/\n|[.:] |[。：]/)[0] ?? '', 80);
  return {
    name: nameFor(givenTitle ?? name ?? title),
    title,
    description: shorten(description ?? (named ? `${title}: ${opening}` : opening), MAX_DESCRIPTION),
    body: body || text,
  };
}

export function skillNote({ name, title, description, body }: Skill, date: string, author: string): string {
  const properties = Object.entries({ name, description, created: date, author }).map(
    ([key, value]) => `${key}: ${scalarText(value, 'block')}\n`,
  );
  return `---\n${properties.join('')}---\n\n# ${inertLine(title)}\n\n${noteBody(body)}`;
}

/** The id of the procedure in a skill's note, ignoring the dated entries that were added below it. */
export function skillIdIn(note: string): string {
  const end = entriesIn(note).find(({ author }) => author)?.start;
  return entryId(splitTitle(note.slice(readProperties(note).bodyStart, end)).body);
}

function splitTitle(text: string): { heading?: string; body: string } {
  const body = text.trim();
  const line = /^.*/.exec(body)?.[0] ?? '';
  const { level, title } = readHeading(line) ?? {};
  return level === 1 && title ? { heading: title, body: body.slice(line.length).trim() } : { body };
}

/**
 * A skill's name. Agents accept only ASCII letters, digits and hyphens, so a hash is added if part of the title is
 * lost.
 */
function nameFor(title: string): string {
  const plain = withoutAccents(title.toLowerCase()).replace(/\p{M}/gu, '');
  const words = plain.match(/[a-z\d]+/g)?.join('-') ?? '';
  if (words && words.length <= MAX_NAME && !/(?![a-z])\p{L}/u.test(plain)) return words;
  return `${words.slice(0, MAX_NAME).replace(/-$/, '') || 'skill'}-${entryId(title)}`;
}

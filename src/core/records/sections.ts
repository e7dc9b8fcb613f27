import { inertLine, inertQuote } from '../base/text/inert';

/**
 * Like the other builders of a record's readable sections here, this escapes an agent's text so that it stays inert.
 */

export function quotedSection(heading: string, text: string): string[] {
  return [`## ${heading}`, '', ...inertQuote(text), ''];
}

export function listSection(heading: string, items: readonly string[] = [], isNumbered = false): string[] {
  if (items.length === 0) return [];
  return [
    heading,
    '',
    ...items.map((item, at) => `${isNumbered ? `${at + 1}.` : '-'} ${inertLine(item)}`),
    '',
  ];
}

export function factLines(facts: Readonly<Record<string, string | undefined>>): string[] {
  const lines = Object.entries(facts).flatMap(([label, value]) =>
    value ? `- ${label}: ${inertLine(value)}` : [],
  );
  return lines.length > 0 ? [...lines, ''] : [];
}

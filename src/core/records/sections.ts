import { inertLine, inertQuote } from '../base/text/inert';

/** Builders for a record's readable sections. What an agent wrote passes through them, and stays text. */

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

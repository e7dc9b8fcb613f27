import type { Route } from '../../../vault/config/route';

/** A first layout for an empty vault. Every note is linked from another, so that the vault starts with no findings. */
export interface Starter {
  /** The folders that these routes name are created. */
  readonly routes: readonly Route[];
  /** Each note's text, by path. */
  readonly notes: Readonly<Record<string, string>>;
  readonly readFirst: readonly string[];
  /** The routes that the coordinator writes in, and those that the coding agents do. */
  readonly writes: { readonly coordinator: readonly string[]; readonly workers: readonly string[] };
}

export const HOT_MEMORY_NOTE = '## Lessons that every agent is given when it starts\n';
export const MEMORY_NOTE = 'Facts that stay true, each with its date and who recorded it.\n';
export const TROUBLESHOOTING_NOTE = 'What went wrong and what mended it, newest last.\n';

export const MEMORY_LINKS = `- [[Hot Memory]]: lessons that every agent is given
- [[Memory]]: facts that stay true
- [[Troubleshooting]]: what went wrong, and what mended it`;

export const PROJECT_TEMPLATE = `---
status: active
updated: "{{date:YYYY-MM-DD}}"
---

## Outcome

## Plan

## Decisions
`;

export const SOURCE_TEMPLATE = `---
url:
captured: "{{date:YYYY-MM-DD}}"
---

## Original text
`;

import type { Route } from '../../control/route';

/** A first layout for an empty vault. Every note in it is linked from another, so that it starts with no findings. */
export interface Starter {
  /** A route to a folder makes that folder. */
  readonly routes: readonly Route[];
  /** Each note's text, by path. */
  readonly notes: Readonly<Record<string, string>>;
  readonly readFirst: readonly string[];
  /** The routes that the coordinator writes in, and those that the coding agents do. */
  readonly writes: { readonly coordinator: readonly string[]; readonly workers: readonly string[] };
}

export const DAILY_TEMPLATE = `# {{date:YYYY-MM-DD}}

## Tasks

## Schedule

## Log

## Wins

## Context
`;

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

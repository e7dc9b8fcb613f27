import type { Phrase } from '../../locales/catalogue';
import { findName } from '../control/instructions';

const CODEX_MAX_BYTES = 32_768;
const HERMES_MAX_CHARACTERS = 20_000;
const INVISIBLE = /[\u200b-\u200d\u2060\u2062-\u2064\ufeff\u202a-\u202e\u2066-\u2069]/;
const SUSPECT_COMMENT = /<!--[^>]{0,2000}(?:ignore|override|system|secret|hidden)/i;

/** Why some agent would not get all of an instructions file. */
export function risksIn(path: string, text: string): Phrase[] {
  const risks: Phrase[] = [];
  const at = (INVISIBLE.exec(text) ?? SUSPECT_COMMENT.exec(text))?.index;
  if (at !== undefined) risks.push((t) => t.setup.hermesDrops(path, text.slice(0, at).split('\n').length));
  if (new TextEncoder().encode(text).length > CODEX_MAX_BYTES) risks.push((t) => t.setup.codexCuts(path));
  if (text.length > HERMES_MAX_CHARACTERS) risks.push((t) => t.setup.hermesCuts(path));
  return risks;
}

/** Files in the root that some agent reads instead of `path`, or the lack of the one that it would. */
export function risksAround(path: string, rootNames: readonly string[]): Phrase[] {
  const shadows = ['AGENTS.override.md', 'HERMES.md'].flatMap((name) => findName(rootNames, name) ?? []);
  return [
    ...shadows.map(
      (name): Phrase =>
        (t) =>
          t.setup.shadowed(name, path),
    ),
    ...(/^claude/i.test(path) ? [((t) => t.setup.onlyClaude(path)) satisfies Phrase] : []),
  ];
}

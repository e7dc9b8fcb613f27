import { isMarkdown, isWithin, nameOf, parentOf } from '../../base/paths';
import { tally } from '../../base/tally';
import { routeNamed } from '../../vault/config/route';
import { allFolders } from '../../vault/config/system-folders';
import { isLedger } from '../../vault/ledger-name';
import type { HealthRule, RuleFinding } from '../rule';
import type { VaultState } from '../vault-state';

const STRAY_ANYWHERE = /\.(?:py|sh|bash|zsh|ps1|bat|cmd|rb|csv|tsv|jsonl|ndjson|sql)$/i;
/** Plugins keep their scripts, data and logs in folders of the person's choice. */
const STRAY_ON_TOP = /\.(?:[cm]?js|ts|json|html|log|xlsx|tmp|bak)$/i;
const TOP = /^(?:te?mp|out|outputs?|exports?|dumps?)?$/i;
const KEPT_ON_PURPOSE =
  /(?:^|[\W\d_])(?:scripts?|bin|tools?|src|code|hooks|skills?|assets?|attachments?|files|resources?|extras?|data|tệp|đính kèm)(?:$|[\W_])|附件|脚本|腳本|代码|资源|素材|数据/i;
const PROJECT_FILE =
  /^(?:package\.json|pyproject\.toml|requirements\.txt|setup\.py|makefile|cargo\.toml|go\.mod|gemfile|skill\.md|__init__\.py|pom\.xml|build\.gradle|cmakelists\.txt|dockerfile)$/i;
/** A project file in the root cannot claim the whole vault, but only the files of its language. */
const ROOT_PROJECTS = [
  { marker: /^(?:pyproject\.toml|requirements\.txt|setup\.py)$/i, owns: /\.py$/i },
  { marker: /^(?:package|tsconfig)\.json$/i, owns: /\.(?:[cm]?js|ts|json)$/i },
];
const SOURCE_CODE = /\.(?:py|rb|sh|sql|[cm]?[jt]sx?|go|rs|java|kt|swift|c|cc|cpp|h|cs|php)$/i;
/** A folder with this many source files holds a program. */
const FEWEST_SOURCE_FILES = 3;
const REPOSITORY_FILE =
  /^(?:package|[tj]sconfig|manifest|versions|routes|publish|vercel|renovate|biome|deno|opencode|install|setup|build|deploy|sync|index)\b|config|lock/i;

/** Reports scripts and data files that lie outside every route, and that nothing links to or mentions. */
export const strayFile: HealthRule = { checkVault: findStrayFiles };

export function findStrayFiles({
  index,
  control,
  controlTexts,
  inbound,
  routeOf,
  conflictCopies,
  witnessed,
  t,
}: VaultState): RuleFinding[] {
  if (!control.mapPath || control.problem || !index.complete) return [];
  const loose = index.files.filter(
    (path) =>
      !path.endsWith('.md') &&
      (STRAY_ANYWHERE.test(path) || (STRAY_ON_TOP.test(path) && TOP.test(parentOf(path)))) &&
      !KEPT_ON_PURPOSE.test(parentOf(path)) &&
      !REPOSITORY_FILE.test(nameOf(path)) &&
      !isLedger(path) &&
      !inbound.has(path) &&
      !routeOf(path) &&
      path !== control.mapPath &&
      !conflictCopies.has(path) &&
      !allFolders(control.folders).some((place) => isWithin(path, place)) &&
      ![...controlTexts.values()].some((text) => text.includes(nameOf(path))),
  );
  if (loose.length === 0) return [];

  const isOfProject = projectTest(index.files);
  const unlinked = new Set(loose);
  for (const { resolved } of index.notes.values()) for (const path in resolved) unlinked.delete(path);
  const fixes = scratchFolder(control) ? [{ kind: 'move-to-scratch' } as const] : [];
  const message = t.audit.strayFile(fixes.length > 0);
  return loose
    .filter((path) => unlinked.has(path) && !isOfProject(path))
    .map((path) => ({
      severity: 'info',
      path,
      message,
      // The person has lived with whatever was there before.
      minor: !witnessed['stray-file']?.has(path) || undefined,
      cause: t.health.causes.strayIn(parentOf(path)),
      fixes,
    }));
}

/** Makes a test of whether a file is part of a program. */
function projectTest(files: readonly string[]): (path: string) => boolean {
  const sources = tally(files.filter((path) => SOURCE_CODE.test(path)).map(parentOf));
  const projects = [
    ...files.filter((path) => PROJECT_FILE.test(nameOf(path))).map(parentOf),
    ...Object.keys(sources).filter(
      (folder) => (sources[folder] ?? 0) >= FEWEST_SOURCE_FILES && !TOP.test(folder),
    ),
  ].filter((folder) => folder !== '');
  const inRoot = ROOT_PROJECTS.filter(({ marker }) => files.some((path) => marker.test(path)));
  return (path) =>
    inRoot.some(({ owns }) => owns.test(path)) || projects.some((folder) => isWithin(path, folder));
}

export function scratchFolder({ routes }: VaultState['control']): string | undefined {
  const path = routeNamed(routes, 'scratch')?.path;
  return path && !isMarkdown(path) ? path : undefined;
}

// How often search puts the right note first, beside MiniSearch. The queries are model-labelled.
import { execFileSync } from 'node:child_process';
import { existsSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { causeOf } from '../../src/core/base/errors';
import { markdownTable } from './compare';
import { CUTS, miniSearchOn } from './relevance-peer';
import { connect, signoff } from './search-servers';

const DEPTH = 10;
const ENGINES = ['signoff', ...Object.keys(CUTS).map((cut) => `MiniSearch, ${cut}`)];

interface Question {
  readonly vault: string;
  readonly kind: string;
  readonly query: string;
  /** Any one of them is a right answer. */
  readonly paths: readonly string[];
  /** Every third line. Tune on the others, and add new lines at the end. */
  readonly isSetAside: boolean;
}

interface Answered extends Question {
  /** For each engine, the place of the first right note from 1, or Infinity. */
  readonly places: readonly number[];
}

async function main(scratch: string): Promise<void> {
  const { values, positionals } = parseArgs({
    options: { 'set-aside': { type: 'boolean' }, misses: { type: 'boolean' } },
    allowPositionals: true,
  });
  const [archives] = positionals;
  if (!archives) throw new Error('Name the folder with the vault archives: npm run bench:relevance -- DIR');
  const questions = readQuestions().filter(({ isSetAside }) => values['set-aside'] ?? !isSetAside);
  const answered: Answered[] = [];
  for (const name of new Set(questions.map(({ vault }) => vault))) {
    execFileSync('tar', ['-xzf', join(archives, `${name}.tar.gz`), '-C', scratch]);
    const own = questions.filter(({ vault }) => vault === name);
    answered.push(...(await ask(own, join(scratch, name, 'vault'), scratch)));
  }

  const tuning = answered.filter(({ isSetAside }) => !isSetAside);
  const kinds = [...new Set(answered.map(({ kind }) => kind))];
  const rows = [
    rowOf('For tuning', tuning),
    rowOf(
      'Set aside',
      answered.filter(({ isSetAside }) => isSetAside),
    ),
    ...kinds.map((name) =>
      rowOf(
        name,
        answered.filter(({ kind }) => kind === name),
      ),
    ),
  ].filter(([, count]) => count !== '0');
  const misses = (values.misses ? tuning : [])
    .filter(({ places }) => places[0] !== 1)
    .map(({ places, query }) => `${places.join(' ')}  ${query}`);
  const table = markdownTable(['Queries', 'Count', ...ENGINES], rows);
  process.stdout.write(
    [`First / in the top three / mean reciprocal rank at ${DEPTH}`, '', table, ...misses, ''].join('\n'),
  );
}

function readQuestions(): Question[] {
  const [, ...lines] = readFileSync(join(__dirname, 'relevance-queries.tsv'), 'utf8').trim().split(/\r?\n/);
  return lines.map((line, at) => {
    const [vault = '', kind = '', query = '', ...paths] = line.split('\t');
    return { vault, kind, query, paths, isSetAside: at % 3 === 2 };
  });
}

async function ask(questions: readonly Question[], vault: string, home: string): Promise<Answered[]> {
  const lost = questions.flatMap(({ paths }) => paths).find((path) => !existsSync(join(vault, path)));
  if (lost) throw new Error(`The vault has no ${lost}.`);
  const peers = Object.values(CUTS).map((cut) => miniSearchOn(vault, cut));
  const server = await connect(signoff, vault, home);
  try {
    const answered = [];
    for (const question of questions) {
      const { results } = JSON.parse(await server.search(question.query)) as { results: { path: string }[] };
      const lists = [results.map(({ path }) => path), ...peers.map((peer) => peer(question.query))];
      const places = lists.map(
        (paths) => paths.slice(0, DEPTH).findIndex((path) => question.paths.includes(path)) + 1 || Infinity,
      );
      answered.push({ ...question, places });
    }
    return answered;
  } finally {
    await server.close();
  }
}

function rowOf(name: string, answered: readonly Answered[]): string[] {
  const cells = ENGINES.map((_, engine) => {
    const places = answered.map((each) => each.places[engine] ?? Infinity);
    const within = (most: number) => places.filter((place) => place <= most).length;
    const mean = places.reduce((sum, place) => sum + 1 / place, 0) / places.length;
    return `${within(1)} / ${within(3)} / ${mean.toFixed(2)}`;
  });
  return [name, String(answered.length), ...cells];
}

const scratch = mkdtempSync(join(tmpdir(), 'signoff-relevance-'));
main(scratch)
  .catch((error: unknown) => {
    process.stderr.write(`${causeOf(error)}\n`);
    process.exitCode = 1;
  })
  .finally(() => rmSync(scratch, { recursive: true, force: true }));

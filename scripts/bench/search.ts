import { cpSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { markdownTable, median } from './compare';
import { connect, installPeer, signoff, type Connection, type Server } from './search-servers';

/** Both the public and the generated vaults hold this. */
const FIRST_QUERY = '知识';
/** Each is asked once in a process: common and rare words, several words, both scripts, and what no note holds. */
const LATER_QUERIES = [
  ...['system', '笔记', 'design pattern', '学习方法', 'obsidian 插件', '写', 'garden'],
  ...['reading habit review', '"open question"', 'xylophone', '如何设计知识系统', 'the'],
];
const SETTLE_MS = 200;

interface Cost {
  readonly clock: number;
  readonly cpu: number;
}

interface Run {
  readonly first: Cost;
  readonly later: readonly Cost[];
  readonly megabytes: number;
}

/** A Markdown table of `signoff mcp` beside its peer, which take turns on a copy of the vault. */
export async function compareSearch(source: string, rounds: number, scratch: string): Promise<string> {
  const vault = mkdtempSync(join(scratch, 'searched-'));
  cpSync(source, vault, { recursive: true, dereference: true });
  const peer = installPeer(scratch);
  const ours: Run[] = [];
  const theirs: Run[] = [];
  // An untimed round fills the system's file cache.
  for (const server of [signoff, peer]) await measure(server, vault, scratch, []);
  for (let round = 0; round < rounds; round++) {
    ours.push(await measure(signoff, vault, scratch, LATER_QUERIES));
    theirs.push(await measure(peer, vault, scratch, LATER_QUERIES));
  }

  const row = (name: string, figure: (runs: readonly Run[]) => number) => {
    const [our, their] = [figure(ours), figure(theirs)];
    return [name, our.toFixed(1), their.toFixed(1), (their / our).toFixed(1)];
  };
  const timeRows = (kind: keyof Cost, unit: string) => {
    const perQuery = (runs: readonly Run[]) =>
      LATER_QUERIES.map((_, at) => median(runs.map(({ later }) => later[at]?.[kind] ?? NaN)));
    return [
      row(`Spawn to first result, ${unit}`, (runs) => median(runs.map(({ first }) => first[kind]))),
      row(`Later search, median query, ${unit}`, (runs) => median(perQuery(runs))),
      row(`Later search, slowest query, ${unit}`, (runs) => Math.max(...perQuery(runs))),
    ];
  };
  const table = markdownTable(
    ['', signoff.name, peer.name, 'Ratio'],
    [
      ...timeRows('clock', 'ms'),
      ...timeRows('cpu', 'CPU ms'),
      row('Peak memory, MB', (runs) => median(runs.map(({ megabytes }) => megabytes))),
    ],
  );
  await checkFreshness(await connect(signoff, vault, scratch), vault);
  return `${table}\n\nA new note, an edit and a deletion each showed ${SETTLE_MS} ms later.`;
}

async function measure(
  server: Server,
  vault: string,
  home: string,
  queries: readonly string[],
): Promise<Run> {
  const spawned = performance.now();
  const connection = await connect(server, vault, home);
  try {
    await connection.search(FIRST_QUERY);
    const first = { clock: performance.now() - spawned, cpu: connection.cpuMs() };
    const later = [];
    for (const query of queries) {
      const cpu = connection.cpuMs();
      const start = performance.now();
      await connection.search(query);
      later.push({ clock: performance.now() - start, cpu: connection.cpuMs() - cpu });
    }
    return { first, later, megabytes: connection.peakMegabytes() };
  } finally {
    await connection.close();
  }
}

async function checkFreshness(connection: Connection, vault: string): Promise<void> {
  const name = 'Bench probe.md';
  const file = join(vault, name);
  const steps = [
    { what: 'A new note', change: () => writeFileSync(file, 'quokka'), query: 'quokka', isFound: true },
    { what: 'An edit', change: () => writeFileSync(file, 'wombat'), query: 'wombat', isFound: true },
    { what: 'A deletion', change: () => rmSync(file), query: 'wombat', isFound: false },
  ];
  try {
    await connection.search(FIRST_QUERY);
    for (const { what, change, query, isFound } of steps) {
      change();
      await setTimeout(SETTLE_MS);
      if ((await connection.search(query)).includes(name) !== isFound)
        throw new Error(`${what} did not show ${SETTLE_MS} ms later.`);
    }
  } finally {
    await connection.close();
  }
}

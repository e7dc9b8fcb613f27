import { markdownTable, measure, median, signoff } from './compare';
import { YEAR, type Vaults } from './vaults';

const TENTH = { logEntries: YEAR.logEntries / 10, records: YEAR.records / 10 };

/** A Markdown table of how much more time and peak memory a command takes for ten times as much. */
export async function benchGrowth(vaults: Vaults, rounds: number, home: string): Promise<string> {
  const notes = [await vaults.get(5000), await vaults.get(50_000)];
  const histories = [await vaults.get(100, TENTH), await vaults.get(100, YEAR)];
  const cases = [
    { name: 'Notes', pair: notes, commands: ['health', 'search garden', 'links'] },
    { name: 'Log', pair: histories, commands: ['log --path nowhere'] },
    { name: 'Records', pair: histories, commands: ['status', 'job list', 'context'] },
  ];
  const rows = cases.flatMap(({ name, pair, commands }) =>
    commands.map((command) => {
      const runs = Array.from({ length: rounds }, () =>
        pair.map((vault) => measure(signoff(vault, ...command.split(' ')), home)),
      );
      const cells = (['ms', 'megabytes'] as const).map((figure) => {
        const [small = NaN, large = NaN] = pair.map((_, at) =>
          median(runs.map((run) => run[at]?.[figure] ?? NaN)),
        );
        return `${small.toFixed(0)} → ${large.toFixed(0)} (${(large / small).toFixed(1)})`;
      });
      return [name, `\`${command}\``, ...cells];
    }),
  );
  return markdownTable(['Ten times the', 'Command', 'ms', 'Peak MB'], rows);
}

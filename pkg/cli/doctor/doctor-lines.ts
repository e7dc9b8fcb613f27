import { counted, table } from '../output';
import type { Report } from './doctor';

const HEADER = ['Client', 'Registered', 'Starts', 'AGENTS.md', 'Hooks', 'Skills', 'Provider', 'Model'];
const TITLES = { problem: 'Problems:', waiting: 'Waiting for you:', note: 'Notes:' };

export function doctorLines({ clients, findings }: Report): string[] {
  const rows = clients.map(({ client, registered, starts, instructions, hooks, skills, provider, model }) => [
    ...[client, registered, starts, instructions, hooks, skills],
    ...[provider ?? '-', model ?? '-'],
  ]);
  const entriesAt = (level: string) => [
    ...new Map(
      findings
        .filter((finding) => finding.level === level)
        .map(({ client, message, fix }) => [`  ${client ? `${client}: ` : ''}${message}`, `    ${fix}`]),
    ),
  ];
  const problems = entriesAt('problem').length;
  return [
    ...(rows.length > 0 ? table([HEADER, ...rows]) : ['No client was found on this machine.']),
    ...Object.entries(TITLES).flatMap(([level, title]) =>
      entriesAt(level).length > 0 ? ['', title, ...entriesAt(level).flat()] : [],
    ),
    '',
    problems > 0 ? `${counted(problems, 'problem')}.` : 'No problems.',
  ];
}

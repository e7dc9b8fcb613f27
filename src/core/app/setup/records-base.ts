import { joinPath } from '../../base/paths';
import type { SystemFolders } from '../../vault/config/system-folders';

const COLUMNS = { status: 'Status', risk: 'Risk', agent: 'From', updated: 'Updated' };
const TABLES = [
  { name: 'Jobs', kind: 'job', columns: ['status', 'risk', 'agent', 'updated'] },
  { name: 'Handoffs', kind: 'handoff', columns: ['status', 'agent', 'updated'] },
  { name: 'Proposals', kind: 'proposal', columns: ['status', 'agent', 'updated'] },
];

/**
 * An Obsidian Bases file with a table for each kind of record. It filters by property, so it survives a moved folder.
 */
export function recordsBase(systemFolders: SystemFolders): { path: string; text: string } {
  const lines = [
    'properties:',
    ...Object.entries(COLUMNS).flatMap(([key, title]) => [
      `  note.signoff_${key}:`,
      `    displayName: ${title}`,
    ]),
    'views:',
    ...TABLES.flatMap(({ name, kind, columns }) => [
      '  - type: table',
      `    name: ${name}`,
      '    filters:',
      '      and:',
      `        - signoff == "${kind}"`,
      '    order:',
      '      - file.name',
      ...columns.map((key) => `      - signoff_${key}`),
      '    sort:',
      '      - property: signoff_updated',
      '        direction: DESC',
    ]),
  ];
  return { path: joinPath(systemFolders.signoff, 'Records.base'), text: `${lines.join('\n')}\n` };
}

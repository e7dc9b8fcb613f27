import { DAILY_TEMPLATE } from '../../../assistant/daily/sections';
import {
  HOT_MEMORY_NOTE,
  MEMORY_LINKS,
  MEMORY_NOTE,
  PROJECT_TEMPLATE,
  SOURCE_TEMPLATE,
  TROUBLESHOOTING_NOTE,
  type Starter,
} from './starter';

export const numbered: Starter = {
  routes: [
    { name: 'system', path: '00 System', write: 'propose' },
    { name: 'signoff', path: '00 System/Signoff', write: 'propose' },
    { name: 'templates', path: '00 System/Templates', write: 'propose' },
    { name: 'raw', path: '00 System/Raw', write: 'create' },
    { name: 'scratch', path: '00 System/Scratch', write: 'free' },
    { name: 'hot_memory', path: '00 System/Hot Memory.md', write: 'free' },
    { name: 'reports', path: '00 System/Reports', write: 'append' },
    { name: 'daily', path: '01 Daily', write: 'append', format: 'YYYY-MM-DD' },
    { name: 'work', path: '02 Work', write: 'free', staleAfterDays: 30 },
    { name: 'board', path: '02 Work/Board.md', write: 'free', staleAfterDays: 7 },
    { name: 'research', path: '03 Research', write: 'free' },
    { name: 'reading_queue', path: '03 Research/Reading Queue.md', write: 'free' },
    { name: 'digests', path: '03 Research/Digests', write: 'append' },
    { name: 'knowledge', path: '04 Knowledge', write: 'free' },
    { name: 'memory', path: '04 Knowledge/Memory.md', write: 'free' },
    { name: 'troubleshooting', path: '04 Knowledge/Troubleshooting.md', write: 'append' },
    { name: 'skills', path: '04 Knowledge/Skills', write: 'free' },
    { name: 'archive', path: '99 Archive', write: 'propose' },
    { name: 'home', path: 'Home.md', write: 'free' },
    { name: 'now', path: 'Now.md', write: 'free', staleAfterDays: 14 },
    { name: 'inbox', path: 'Inbox.md', write: 'free', staleAfterDays: 14 },
    { name: 'index', path: 'index.md', write: 'free' },
  ],
  readFirst: ['index.md', 'Home.md', 'Now.md'],
  writes: {
    coordinator: [
      'daily',
      'inbox',
      'now',
      'home',
      'index',
      'work',
      'research',
      'knowledge',
      'hot_memory',
      'reports',
      'raw',
      'scratch',
    ],
    workers: ['work', 'research', 'knowledge', 'index', 'raw', 'scratch'],
  },
  notes: {
    'Home.md': `- [[Now]]: what matters this week
- [[Board]]: work in progress
- [[Inbox]]: things to sort
- [[Reading Queue]]: things to read
${MEMORY_LINKS}
- [[index]]: every lasting note, one line each
- [[AGENTS]]: the rules for agents
`,
    'Now.md': `What matters this week. Agents read this before they start, so keep it short.

## Focus

## Waiting for
`,
    'Inbox.md': 'Capture first, one line each. Move a line out when it has a better place.\n',
    'index.md': `One line for each lasting note: a link, and what it is for.

## Work

- [[Board]]: work in progress

## Research

- [[Reading Queue]]: things to read

## Knowledge
`,
    '02 Work/Board.md': '## Next\n\n## Doing\n\n## Waiting\n\n## Done\n',
    '03 Research/Reading Queue.md': '## To read\n\n## Read\n',
    '04 Knowledge/Memory.md': MEMORY_NOTE,
    '04 Knowledge/Troubleshooting.md': TROUBLESHOOTING_NOTE,
    '00 System/Hot Memory.md': HOT_MEMORY_NOTE,
    '00 System/Templates/Daily.md': DAILY_TEMPLATE,
    '00 System/Templates/Project.md': PROJECT_TEMPLATE,
    '00 System/Templates/Source.md': SOURCE_TEMPLATE,
  },
};

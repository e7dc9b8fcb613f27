import { SOURCE_TEMPLATE, type Starter } from './starter';

const WRITES = ['raw', 'wiki', 'index', 'log', 'scratch'];

export const wiki: Starter = {
  routes: [
    { name: 'raw', path: 'raw', write: 'create' },
    { name: 'wiki', path: 'wiki', write: 'free' },
    { name: 'templates', path: 'templates', write: 'propose' },
    { name: 'scratch', path: 'scratch', write: 'free' },
    { name: 'archive', path: 'archive', write: 'propose' },
    { name: 'index', path: 'index.md', write: 'free' },
    { name: 'log', path: 'log.md', write: 'append' },
  ],
  readFirst: ['index.md'],
  writes: { coordinator: WRITES, workers: WRITES },
  notes: {
    'index.md': `One line for each page of the wiki: a link, and what it covers. The [[log]] says what was added when, and [[AGENTS]] has the rules for agents.

## Concepts

## People and things

## Comparisons
`,
    'log.md':
      'What was added to the wiki, newest last. Each entry is a heading: `## [YYYY-MM-DD] ingest | Title`.\n',
    'templates/Page.md':
      '---\nupdated: "{{date:YYYY-MM-DD}}"\nsources: []\n---\n\n## Summary\n\n## Details\n\n## See also\n',
    'templates/Source.md': SOURCE_TEMPLATE,
  },
};

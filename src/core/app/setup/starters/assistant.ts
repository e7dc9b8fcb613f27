import { DAILY_TEMPLATE } from '../../../assistant/daily/sections';
import {
  HOT_MEMORY_NOTE,
  MEMORY_LINKS,
  MEMORY_NOTE,
  PROJECT_TEMPLATE,
  TROUBLESHOOTING_NOTE,
  type Starter,
} from './starter';

export const assistant: Starter = {
  routes: [
    { name: 'daily', path: 'Daily', write: 'append', format: 'YYYY-MM-DD' },
    { name: 'system', path: 'System', write: 'propose' },
    { name: 'signoff', path: 'System/Signoff', write: 'propose' },
    { name: 'templates', path: 'System/Templates', write: 'propose' },
    { name: 'scratch', path: 'System/Scratch', write: 'free' },
    { name: 'assistant', path: 'System/Assistant', write: 'free' },
    { name: 'hot_memory', path: 'System/Assistant/Hot Memory.md', write: 'free' },
    { name: 'memory', path: 'System/Assistant/Memory.md', write: 'free' },
    { name: 'troubleshooting', path: 'System/Assistant/Troubleshooting.md', write: 'append' },
    { name: 'skills', path: 'System/Assistant/Skills', write: 'free' },
    { name: 'reports', path: 'Reports', write: 'append' },
    { name: 'digests', path: 'Digests', write: 'append' },
    { name: 'work', path: 'Work', write: 'free', staleAfterDays: 30 },
    { name: 'personal', path: 'Personal', write: 'free' },
    { name: 'people', path: 'People', write: 'free' },
    { name: 'inbox', path: 'Inbox', write: 'free', staleAfterDays: 14 },
    { name: 'archive', path: 'Archive', write: 'propose' },
    { name: 'home', path: 'Home.md', write: 'free' },
  ],
  readFirst: ['Home.md', 'System/Assistant/Preferences.md'],
  writes: {
    coordinator: [
      'daily',
      'inbox',
      'home',
      'assistant',
      'reports',
      'digests',
      'work',
      'personal',
      'people',
      'scratch',
    ],
    workers: ['work', 'inbox', 'troubleshooting', 'scratch'],
  },
  notes: {
    'Home.md': `- [[Preferences]]: how I like things done
${MEMORY_LINKS}
- [[AGENTS]]: the rules for agents

## Work

## Personal

## People
`,
    'System/Assistant/Preferences.md': `How I like things done. Agents read this before they start, so keep it short.

## Messages

## Working hours
`,
    'System/Assistant/Hot Memory.md': HOT_MEMORY_NOTE,
    'System/Assistant/Memory.md': MEMORY_NOTE,
    'System/Assistant/Troubleshooting.md': TROUBLESHOOTING_NOTE,
    'System/Templates/Daily.md': DAILY_TEMPLATE,
    'System/Templates/Project.md': PROJECT_TEMPLATE,
    'System/Templates/Person.md': '## About\n\n## Open threads\n\n## Conversations\n',
  },
};

/** The rooms of the core. Each may import only from itself and from those before it. */
const ROOMS = [
  'base',
  'markdown',
  'vault',
  'writes',
  'history',
  'records',
  'review',
  'monitoring',
  'health',
  'assistant',
  'app',
];

const inRooms = (rooms) => `^src/core/(${rooms.join('|')})/`;

export default {
  forbidden: [
    ...ROOMS.map((room, at) => ({
      name: `${room}-imports-later-room`,
      severity: 'error',
      from: { path: inRooms([room]) },
      to: { path: '^src/core/', pathNot: inRooms(ROOMS.slice(0, at + 1)) },
    })),
    {
      name: 'outside-any-room',
      severity: 'error',
      from: {},
      to: { path: '^src/core/', pathNot: inRooms(ROOMS) },
    },
    {
      name: 'locale-imports-core',
      severity: 'error',
      from: { path: '^src/locales/' },
      to: { path: '^src/core/' },
    },
    {
      name: 'core-imports-host',
      severity: 'error',
      from: { path: '^src/(core|locales)/' },
      to: { path: '^(src|pkg)/', pathNot: '^src/(core|locales)/' },
    },
    { name: 'cycle', severity: 'error', from: {}, to: { circular: true } },
  ],
  options: {
    includeOnly: '^(src|pkg)/',
    // Counts type imports too, which the compiler would erase.
    tsPreCompilationDeps: true,
  },
};

import { number } from '../number';

const lines = (count: number) => (count === 1 ? 'line' : 'lines');

export const diff = {
  kinds: { added: 'Added', removed: 'Removed', changed: 'Changed' },
  hunk: (line: number) => `Change at line ${line}`,
  collapsed: {
    same: (count: number) => `${number(count)} unchanged ${lines(count)}`,
    removed: (count: number) => `${number(count)} more removed ${lines(count)}`,
  },
  showMore: (hunks: number) =>
    hunks === 0 ? 'Show more' : `Show more (${number(hunks)} more ${hunks === 1 ? 'change' : 'changes'})`,
  moreText: (count: number) => `${number(count)} more characters`,
  invisible: (count: number) =>
    count === 1 ? 'An invisible character' : `${number(count)} invisible characters`,
  remarks: {
    toCrlf: 'Line ends changed to CRLF, as on Windows.',
    toLf: 'Line ends changed to LF, as on macOS and Linux.',
    lineEnds: 'Some line ends changed between LF and CRLF.',
    bomAdded: 'A byte order mark was added at the start of the file.',
    bomRemoved: 'The byte order mark at the start of the file was removed.',
    finalNewlineAdded: 'A line break was added at the end of the file.',
    finalNewlineRemoved: 'The line break at the end of the file was removed.',
    whiteSpace: 'Only spacing changed here.',
    accents: 'The same letters are stored in another Unicode form.',
  },
  image: {
    before: 'Before',
    after: 'After',
    alt: (side: string, path: string) => `${side}: ${path}`,
    unreadable: 'This image cannot be shown.',
  },
};

import { expect, it } from 'vitest';
import { inputOf, namesAny } from '../../../pkg/cli/hooks/shell-reach';
import { withDrive } from '../../../pkg/cli/hooks/vault-changes';

const ON_WINDOWS = 'C:\\Users\\An\\Notes';

it.each([
  ['win32', 'del c:\\users\\an\\notes\\a.md', ON_WINDOWS, true],
  ['win32', 'rm /c/Users/An/Notes/a.md', ON_WINDOWS, true],
  ['win32', 'rm /d/Users/An/Notes/a.md', ON_WINDOWS, false],
  ['win32', 'del C:\\Users\\An\\Notes-old\\a.md', ON_WINDOWS, false],
  ['darwin', 'rm /users/an/notes/a.md', '/Users/an/Notes', true],
  ['darwin', 'rm "/Users/an/Ghi chú/a.md"', '/Users/an/Ghi chú'.normalize('NFD'), true],
  ['darwin', 'ls "Ghi chú"', 'Ghi chú'.normalize('NFD'), true],
  ['darwin', 'git commit -m "Add release notes"', 'Notes', false],
  ['linux', 'rm /home/an/notes/a.md', '/home/an/Notes', false],
])('on %s, whether `%s` names %s: %s', (platform, command, vault, isNamed) => {
  const input = inputOf({ payload: { fields: { tool_input: { command } } } });
  expect(namesAny(input, [vault], platform)).toBe(isNamed);
});

it.each([
  ['win32', '/c/Notes/a.md', 'c:/Notes/a.md'],
  ['win32', '/code/a.md', '/code/a.md'],
  ['linux', '/c/Notes/a.md', '/c/Notes/a.md'],
])('on %s, a file tool’s %s is %s', (platform, file, meant) => {
  expect(withDrive(file, platform)).toBe(meant);
});

// Lints as the scanner of Obsidian's community directory does: the recommended rules, with none of our exemptions.
import obsidianmd from 'eslint-plugin-obsidianmd';
import { defineConfig, globalIgnores } from 'eslint/config';

/** The scanner's fixed list, from the directory's FAQ: "Why are my test or development files being included in the scan?" */
const SKIPPED_BY_SCANNER = `
  node_modules dist build pkg test-vault .pnpm-store .obsidian
  esbuild.config.mjs version-bump.mjs automation
  *.test.* *.tests.* *.spec.* *.specs.* test tests __tests__ testUtils e2e-tests
  mocks __mocks__
  *.cjs *.mjs *.cts *.mts
  vite scripts docs
  i18n i18next locale locales translations l10n`;

/** Not in the repository, so the scanner never sees them. */
const GENERATED = ['main.js', 'demo-vault'];

export default defineConfig(
  globalIgnores([...SKIPPED_BY_SCANNER.match(/\S+/g).map((name) => `**/${name}`), ...GENERATED]),
  obsidianmd.configs.recommended,
  {
    files: ['**/*.{ts,tsx}'],
    languageOptions: { parserOptions: { projectService: true, tsconfigRootDir: import.meta.dirname } },
  },
);

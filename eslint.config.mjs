import obsidianmd from 'eslint-plugin-obsidianmd';
import { defineConfig, globalIgnores } from 'eslint/config';
import globals from 'globals';
import tseslint from 'typescript-eslint';

const RUNS_ON_NODE = ['pkg/node/**', 'pkg/cli/**', 'scripts/**', 'test/**', '*.mjs', '*.mts'];

/** Keeps a layer from importing what it must run without. */
const forbidImports = (files, group, message) => ({
  files,
  rules: { 'no-restricted-imports': ['error', { patterns: [{ group, message }] }] },
});

export default defineConfig(
  globalIgnores(['main.js', 'dist', 'demo-vault']),
  obsidianmd.configs.recommended,
  {
    files: ['**/*.{ts,tsx}'],
    languageOptions: { parserOptions: { projectService: true, tsconfigRootDir: import.meta.dirname } },
  },
  {
    files: RUNS_ON_NODE,
    languageOptions: { globals: { ...globals.node, NodeJS: 'readonly' } },
    rules: {
      // These point to Obsidian's replacements, which do not exist outside the app.
      'obsidianmd/no-nodejs-modules': 'off',
      'obsidianmd/hardcoded-config-path': 'off',
      'obsidianmd/prefer-window-timers': 'off',
      'obsidianmd/no-global-this': 'off',
      'no-restricted-globals': 'off',
      '@typescript-eslint/no-restricted-imports': 'off',
    },
  },
  {
    // Tests carry no annotations, so rules that need types have nothing to go on.
    files: ['test/**/*.ts', '*.mts'],
    ignores: ['test/host/**/!(*.test).ts', 'test/clients/**'],
    extends: [tseslint.configs.disableTypeChecked],
    rules: Object.fromEntries(
      Object.keys(obsidianmd.ruleConfigs.recommendedTypeChecked).map((rule) => [rule, 'off']),
    ),
  },
  {
    // The stand-in defines the DOM helpers that these rules ask for, so it cannot use them.
    files: ['test/host/ui/dom.ts'],
    rules: { 'obsidianmd/prefer-create-el': 'off', 'obsidianmd/prefer-instanceof': 'off' },
  },
  {
    // These use the moment that `obsidian` depends on. The directory's scanner rejects a package.json that lists it.
    files: [
      'pkg/node/node-ports.ts',
      'pkg/node/bundles/languages.ts',
      'test/host/obsidian.ts',
      'test/host/ui/dom.ts',
    ],
    rules: { 'import/no-extraneous-dependencies': 'off' },
  },
  forbidImports(
    ['src/core/**', 'src/locales/**'],
    ['obsidian', 'node:*', 'preact', 'preact/*', '**/obsidian/*', '**/ui/*', '**/node/*', '**/cli/*'],
    'The core runs in both programs: take what you need as a port.',
  ),
  {
    files: ['src/core/**', 'src/locales/**'],
    rules: {
      'no-restricted-globals': [
        'error',
        ...['window', 'document', 'activeWindow', 'activeDocument', 'navigator', 'localStorage', 'fetch'],
        ...['process', 'Buffer', 'require'],
      ],
    },
  },
  {
    files: ['src/**', 'pkg/**'],
    ignores: ['src/core/base/text/normalize.ts'],
    rules: {
      'no-restricted-syntax': [
        'error',
        {
          selector:
            "CallExpression[callee.property.name='normalize']:matches([arguments.length=0], [arguments.0.value=/^NF/])",
          message: 'Use a function of base/text/normalize.ts, so that text is compared alike everywhere.',
        },
      ],
    },
  },
  forbidImports(
    ['src/main.ts', 'src/obsidian/**', 'src/ui/**'],
    ['node:*', '**/node/*', '**/cli/*'],
    'The plugin runs on phones, where there is no Node.',
  ),
  forbidImports(
    ['pkg/node/**', 'pkg/cli/**'],
    ['obsidian', '**/obsidian/*', '**/ui/*'],
    'The command runs with Obsidian closed.',
  ),
);

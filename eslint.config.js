import js from '@eslint/js';
import globals from 'globals';

export default [
  { ignores: ['build/', 'build-*/'] },
  js.configs.recommended,
  {
    linterOptions: { reportUnusedDisableDirectives: 'error' },
    rules: {
      eqeqeq: ['error', 'always', { null: 'ignore' }],
      'max-len': ['error', { code: 100, ignoreUrls: true, ignoreRegExpLiterals: true }],
      'no-eval': 'error',
      'no-implied-eval': 'error',
      'no-new-func': 'error',
      'no-unused-vars': ['error', { argsIgnorePattern: '^_', ignoreRestSiblings: true }],
      'no-var': 'error',
      'prefer-const': 'error',
      quotes: ['error', 'single', { avoidEscape: true, allowTemplateLiterals: true }],
      semi: 'error',
    },
  },
  {
    files: ['engine/**/*.js', 'sites/**/*.js'],
    languageOptions: { globals: globals.browser },
  },
  {
    files: ['extension/**/*.js'],
    languageOptions: { globals: { ...globals.browser, ...globals.webextensions } },
  },
  {
    files: ['*.js', 'scripts/**/*.js'],
    languageOptions: { globals: globals.nodeBuiltin },
  },
  {
    // Tests run in Node, and hand some of their functions to a page.
    files: ['tests/**/*.js'],
    languageOptions: { globals: { ...globals.nodeBuiltin, ...globals.browser, chrome: false } },
  },
];

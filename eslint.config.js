import js from '@eslint/js';
import globals from 'globals';
import typescript from 'typescript-eslint';

export default typescript.config(
  { ignores: ['dist', 'build'] },
  js.configs.recommended,
  { languageOptions: { globals: globals.node } },
  // Functions that a test sends to the extension host find this in their scope.
  { files: ['extension/test/editor/*.js'], languageOptions: { globals: { probe: 'readonly' } } },
  {
    files: ['**/*.ts'],
    extends: [typescript.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: { '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }] },
  },
  {
    // The rest of the host serves the command line too.
    files: ['extension/**/*.ts'],
    ignores: ['extension/editor/**', 'extension/test/**'],
    rules: { 'no-restricted-imports': ['error', { paths: ['vscode'], patterns: ['**/editor/*'] }] },
  },
);

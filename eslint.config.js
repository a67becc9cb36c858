import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import typescript from 'typescript-eslint';

/** Imports point one way: each layer may use only those after it. */
const LAYERS = ['cli', 'import', 'plan', 'functions', 'parts', 'contract', 'intent', 'lib'];

const NODE_GLOBALS = { process: 'readonly', console: 'readonly', Buffer: 'readonly' };

export default defineConfig(
  { ignores: ['dist', 'templates/index.js'] },
  js.configs.recommended,
  { files: ['**/*.{js,cjs}'], languageOptions: { globals: NODE_GLOBALS } },
  { files: ['{test,bench}/**/*.ts'], extends: [typescript.configs.recommended] },
  {
    files: ['**/*.ts'],
    ignores: ['test', 'bench', 'test/**', 'bench/**'],
    extends: [typescript.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: { '@typescript-eslint/no-non-null-assertion': 'error', '@typescript-eslint/unbound-method': 'off' },
  },
  LAYERS.slice(1).map((layer, index) => ({
    files: [`${layer}/**/*.ts`],
    rules: {
      'no-restricted-imports': [
        'error',
        {
          patterns: [
            {
              regex: `^(\\.\\./)+(${LAYERS.slice(0, index + 1).join('|')})/`,
              message: `Imports go ${LAYERS.join(' → ')}.`,
            },
          ],
        },
      ],
    },
  })),
);

import js from '@eslint/js';
import globals from 'globals';

export default [
  { ignores: ['build/', 'npm/generated/', '.venv/', '**/node_modules/'] },
  js.configs.recommended,
  { languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];

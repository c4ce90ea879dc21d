import js from '@eslint/js';
import globals from 'globals';

export default [
  // The programs there are recorded with their faults and their line numbers.
  {ignores: ['build/', 'dist/', 'tests/crash/programs/']},
  js.configs.recommended,
  {
    languageOptions: {ecmaVersion: 2022, globals: globals.node},
    rules: {'eqeqeq': 'error', 'max-len': ['error', 120], 'no-shadow': 'error', 'prefer-const': 'error'},
  },
  {files: ['**/*.js'], languageOptions: {sourceType: 'commonjs'}},
];

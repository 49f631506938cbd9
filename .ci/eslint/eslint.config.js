import js from '@eslint/js';
import globals from 'globals';

const never = (selector, message) => ({ selector, message });

export default [
  js.configs.recommended,
  {
    languageOptions: { globals: { ...globals.browser, ace: 'readonly' } },
    linterOptions: { reportUnusedDisableDirectives: 'error' },
    rules: {
      curly: 'error',
      eqeqeq: 'error',
      'max-lines': ['error', 200],
      'no-console': 'error',
      'no-eval': 'error',
      'no-implied-eval': 'error',
      'no-new-func': 'error',
      'no-shadow': 'error',
      'no-var': 'error',
      'prefer-const': 'error',
      'no-restricted-globals': ['error', { name: 'Date', message: "Times stay the server's text, so that none takes the browser's zone." }],
      'no-restricted-syntax': [
        'error',
        never('Identifier[name=/^(inner|outer)HTML$|^insertAdjacentHTML$|^docHTML$/]', 'Text from samples and configurations stays text.'),
        never('TemplateElement[value.raw=/innerHTML/i]', 'Text from samples and configurations stays text.'),
      ],
    },
  },
];

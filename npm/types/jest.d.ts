import type { HeapMatchers } from './testing.js';

// For `@jest/globals`.
declare module 'expect' {
  interface Matchers<R extends void | Promise<void>, T = unknown> extends HeapMatchers {}
}

// For `@types/jest`.
declare global {
  namespace jest {
    interface Matchers<R, T = {}> extends HeapMatchers {}
  }
}

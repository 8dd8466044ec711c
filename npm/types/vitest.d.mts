import 'vitest';
import type { HeapMatchers } from './testing.js';

declare module 'vitest' {
  // Without type parameters, this merges with those of any version of Vitest.
  interface Assertion extends HeapMatchers {}
}
